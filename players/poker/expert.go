package poker

import (
	"math"
	"math/rand/v2"

	"github.com/agon/agon/rules/poker"
)

const (
	// lotPremium makes up for a valuation that holds the rivals' tech fixed,
	// though each lot that they miss makes them weaker.
	lotPremium = 1.2
	// bargainShare is the profit, as a share of the usual reward, for which
	// another auction is worth waiting.
	bargainShare = 0.1
)

// A temper is what sets one expert apart from another.
type temper struct {
	samples   int  // prospects drawn for each estimate
	foresight int  // rounds that it plans its tech over
	adapts    bool // it learns when each rival flies
}

// An expert plays by expected value. It draws prospects from its model of the
// rivals, and weighs flying now against keeping its tech.
type expert struct {
	temper
	random *rand.Rand

	table     *table
	market    *market
	odds      odds
	valuation valuation
	prospects []prospect
}

func (e *expert) observe(o *poker.Observation) {
	public := o.Public
	if e.table == nil || public.Round < e.table.round || len(public.Players) != len(e.table.rivals) {
		e.table, e.market = newTable(public, e.adapts), newMarket(&public.Options)
	}
	newRound := public.Round != e.table.round
	if e.table.follow(public) {
		e.market.learn(public.LastAuction, o.Private.Seat)
	}
	if newRound {
		e.table.weighThreats(o)
		e.valueTech(o)
	}
}

func (e *expert) valueTech(o *poker.Observation) {
	settings := &o.Public.Options
	e.odds = odds{
		cost: float64(settings.LaunchCost), efficiency: settings.Efficiency,
		failure: settings.Failure * math.Pow(settings.FailureAttenuation, float64(o.Public.Round)),
	}
	income := meanDraw(settings.BaseTech) + e.table.rivals[o.Private.Seat].wins*meanDraw(settings.BidTech)
	e.valuation.unit = max(1, income, float64(o.Private.Tech)/10) / 10
	e.drawFuture(o)
	e.valuation.solve(e.odds, e.prospects, income, min(e.foresight, settings.Rounds-o.Public.Round))
}

// drawFuture imagines later rounds: asteroids spread evenly over their
// distribution, and rivals holding what they held in some recent round.
func (e *expert) drawFuture(o *poker.Observation) {
	settings := &o.Public.Options
	e.prospects = e.prospects[:0]
	for i := range e.samples {
		quantile := (float64(i) + 0.5) / float64(e.samples)
		known := settings.RewardScale * math.Exp(math.Sqrt2*math.Erfinv(2*quantile-1))
		p := prospect{reward: known + hiddenReward(settings, 0)}
		for seat := range rivalSeats(o) {
			r := &e.table.rivals[seat]
			tech := r.tech
			if len(r.past) > 0 {
				tech = r.past[e.random.IntN(len(r.past))]
			}
			if e.random.Float64() < r.flies(e.table.cues(known, tech)) {
				p.board(r, tech.sample(e.random))
			}
		}
		e.prospects = append(e.prospects, p)
	}
}

// drawPresent imagines this round's mission. After a launch, some rival is aboard.
func (e *expert) drawPresent(o *poker.Observation) {
	var flies [poker.MaxSeats]float64
	for seat := range rivalSeats(o) {
		r := &e.table.rivals[seat]
		flies[seat] = r.flies(e.table.cues(e.table.known, r.tech))
	}
	reward := e.table.known + hiddenReward(&o.Public.Options, len(o.Public.Revealed))
	e.prospects = e.prospects[:0]
	for range e.samples {
		p := prospect{reward: reward}
		for seat := range rivalSeats(o) {
			if r := &e.table.rivals[seat]; e.random.Float64() < flies[seat] {
				p.board(r, r.tech.sample(e.random))
			}
		}
		if o.Public.Launched && p.crew == 0 {
			r := &e.table.rivals[e.likelyLauncher(o, &flies)]
			p.board(r, max(1, r.tech.sample(e.random)))
		}
		e.prospects = append(e.prospects, p)
	}
}

// likelyLauncher draws a rival in proportion to its chance of flying.
func (e *expert) likelyLauncher(o *poker.Observation, flies *[poker.MaxSeats]float64) (launcher int) {
	total := 0.0
	for seat := range rivalSeats(o) {
		if total += flies[seat]; e.random.Float64()*total <= flies[seat] {
			launcher = seat
		}
	}
	return launcher
}

// options gives the worth of flying now with this much tech, and of keeping it.
func (e *expert) options(tech float64) (fly, keep float64) {
	for _, p := range e.prospects {
		fly += e.odds.flight(p, tech)
	}
	return fly / float64(len(e.prospects)), e.valuation.of(tech)
}

func (e *expert) join(o *poker.Observation) bool {
	e.observe(o)
	e.drawPresent(o)
	fly, keep := e.options(float64(o.Private.Tech))
	return fly > keep
}

func (e *expert) bid(o *poker.Observation) poker.Action {
	e.observe(o)
	e.drawPresent(o)
	tech := float64(o.Private.Tech)
	fly, keep := e.options(tech)
	lot := max(e.options(tech+meanDraw(o.Public.Options.BidTech))) - max(fly, keep)
	bid, profit := e.market.bestBid(lot*lotPremium, e.biddersThreat(o))
	action := manageDebt(o)
	spare := o.Me().Bankroll + action.Borrow - action.Repay - upkeep(o)
	action.Bid = max(0, min(bid, spare, poker.MaxBid))
	action.Launch = e.launches(o, fly > keep, profit)
	return action
}

// biddersThreat is the threat of the rivals who win auctions.
func (e *expert) biddersThreat(o *poker.Observation) float64 {
	const benefitOfDoubt = 0.01
	threat, wins := 0.0, 0.0
	for seat := range rivalSeats(o) {
		r := &e.table.rivals[seat]
		threat, wins = threat+r.threat*(r.wins+benefitOfDoubt), wins+r.wins+benefitOfDoubt
	}
	return threat / max(wins, benefitOfDoubt)
}

// launches never commits in a round's first auction, since joining a rival's
// launch does as well and knows more. Later it launches unless the next auction
// is a bargain or reveals something.
func (e *expert) launches(o *poker.Observation, worthFlying bool, auctionProfit float64) bool {
	public := o.Public
	bargain := auctionProfit > bargainShare*public.Options.RewardScale
	return worthFlying && !bargain && public.Auction > max(1, public.Options.Reveals)
}

// upkeep is the cash that sees a player through this mission and the next business.
func upkeep(o *poker.Observation) int {
	settings := &o.Public.Options
	return settings.LaunchCost + settings.BasePrice + settings.Interest(o.Me().Debt)
}

// manageDebt borrows only to stay in the game, since a loan costs interest and
// adds nothing to the score.
func manageDebt(o *poker.Observation) poker.Action {
	me, reserve := o.Me(), 2*upkeep(o)
	if me.Bankroll < reserve {
		return poker.Action{Borrow: max(0, min(reserve-me.Bankroll, o.Public.Options.LoanLimit-me.Debt))}
	}
	return poker.Action{Repay: max(0, min(me.Debt, me.Bankroll-reserve))}
}
