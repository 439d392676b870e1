package export

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/agon/agon/internal/testing/agontest"
)

// The tests share one browser and one tab, since starting them costs the most.
var (
	sharedTab    context.Context
	closeBrowser = func() {}
)

func TestMain(m *testing.M) {
	defer func() { closeBrowser() }()
	m.Run()
}

type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, path string) tab {
	t.Helper()
	chromium := agontest.Program(t, "chromium", "chromium-browser", "google-chrome")
	if sharedTab == nil {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(900, 600), chromedp.StartTimeout(2*time.Minute))
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		sharedTab, closeBrowser = ctx, func() { cancel(); release() }
	}
	page := tab{t, sharedTab}
	page.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()))
	return page
}

func (page tab) do(steps ...chromedp.Action[chromedp.Void]) {
	page.Helper()
	if err := chromedp.Do(page.ctx, steps...); err != nil {
		page.Fatal(err)
	}
}

// value gives an expression's value as a string.
func (page tab) value(expression string) string {
	page.Helper()
	value, err := chromedp.Run(page.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		page.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (page tab) expect(expression string, want any) {
	page.Helper()
	if got := page.value(expression); got != fmt.Sprint(want) {
		page.Errorf("%s is %q, want %q", expression, got, fmt.Sprint(want))
	}
}

func (page tab) until(condition string) {
	page.Helper()
	for began := time.Now(); page.value("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			page.Fatalf("never %s; the page says:\n%s", condition, page.value("document.body.innerText"))
		}
	}
}

// at waits until the player has drawn a turn.
func (page tab) at(turn int) {
	page.Helper()
	page.until(fmt.Sprintf(`document.body.dataset.turn === "%d"`, turn))
}

// set changes a control as a person would.
func (page tab) set(id string, value any) {
	page.Helper()
	page.value(fmt.Sprintf(`["input", "change"].map((type) => Object.assign(byId(%q), {value: %s}).dispatchEvent(new Event(type)))`, id, must(json.Marshal(value))))
}
