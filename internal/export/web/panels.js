
// element is the only way that a match's words get into the page, and keeps them text.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function duration(micros) {
  if (micros < 1000) return `${micros} µs`;
  return micros < 1e6 ? `${(micros / 1000).toFixed(1)} ms` : `${(micros / 1e6).toFixed(2)} s`;
}

// readable drops the punctuation of an action's JSON.
function readable(action) {
  return action === "{}" ? "pass" : action.replace(/^\{|\}$|"/g, "").replace(/,(?=[\w-]+:)/g, "  ·  ").replaceAll(":", " ");
}

// Panels show the seats and the log as they stand after a number of turns.
class Panels {
  constructor(player) {
    const { seats, decisions } = player.story;
    Object.assign(this, { player, decisions, story: player.story, bySeat: seats.map(() => []), noted: [] });
    decisions.turn.forEach((_, i) => {
      this.bySeat[decisions.seat[i]].push(i);
      if (decisions.log[i] || decisions.fault[i]) this.noted.push(i);
    });
    // A match with nothing to log lists its moves instead.
    this.listsMoves = this.noted.length === 0;
    if (this.listsMoves) {
      this.noted = [...decisions.turn.keys()].filter((i) => decisions.action[i] !== "{}");
      byId("journal").firstElementChild.textContent = "Moves";
      byId("log").className = "moves";
    }
    this.rows = seats.map(() => byId("seats").appendChild(element("li", "")));
    for (const row of this.rows) row.addEventListener("pointerdown", () => row.classList.toggle("open"));
    // A fact that only repeats the score, or is the same for all, says nothing of a seat.
    const [score, ...facts] = this.story.charts, same = (a, b) => String(a) === String(b);
    this.facts = facts.filter(({ values }) => !same(values, score.values) && (seats.length === 1 || values.some((other) => !same(other, values[0]))));
  }

  // countBefore says how many of some decisions were made before a turn.
  countBefore(indexes, turn) {
    let low = 0, high = indexes.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.decisions.turn[indexes[middle]] < turn) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  draw(turn) {
    this.rows.forEach((row, seat) => this.drawSeat(row, seat, turn));
    byId("verdict").textContent = turn === this.story.turns ? this.verdict() : "";
    const count = this.countBefore(this.noted, turn), log = byId("log");
    const length = this.player.playing ? 25 : 200, state = `${count} ${length} ${isLight()}`;
    if (state === this.logged) return;
    this.logged = state;
    log.replaceChildren(...this.noted.slice(Math.max(count - length, 0), count).map((i) => this.entry(i)));
    log.scrollTop = log.scrollHeight;
  }

  verdict() {
    const winners = this.story.seats.filter((seat) => seat.rank === 1);
    if (this.story.cut) return "the record is cut off here";
    return winners.length === 1 ? `${winners[0].name} wins` : "a tie";
  }

  sign(seat, ...rest) {
    const sign = element("span", "name", this.story.seats[seat].glyph, ...rest);
    sign.style.color = this.player.color(seat);
    return sign;
  }

  drawSeat(row, seat, turn) {
    const [score] = this.story.charts, { decisions, facts } = this;
    const latest = this.bySeat[seat][this.countBefore(this.bySeat[seat], turn) - 1], acted = latest !== undefined;
    row.classList.toggle("earlier", acted && decisions.turn[latest] < turn - 1);
    row.classList.toggle("faulty", acted && decisions.fault[latest] !== "");
    row.replaceChildren(
      this.sign(seat, " ", element("bdi", "", this.story.seats[seat].name)),
      element("span", "score", spell(score.values[seat][turn])),
      element("span", "facts", ...facts.map((fact) => element("span", "", `${fact.name.replaceAll("_", " ")} `, element("b", "", spell(fact.values[seat][turn])), " "))),
      element("span", "action", acted ? [this.fault(latest), readable(decisions.action[latest])].filter(Boolean).join(" · ") : ""),
      element("span", "time", acted ? duration(decisions.micros[latest]) : ""),
    );
  }

  fault(i) {
    return [this.decisions.fault[i], this.decisions.reason[i]].filter(Boolean).join(": ");
  }

  entry(i) {
    const { turn, seat, log, action } = this.decisions;
    const words = this.listsMoves ? readable(action[i]) : log[i];
    const body = element("div", "", element("div", "", words), element("div", "bad", this.fault(i)));
    return element("li", "", element("span", "faint", String(turn[i] + 1)), this.sign(seat[i]), body);
  }
}
