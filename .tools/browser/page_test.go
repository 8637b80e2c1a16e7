// Package browser_test opens the page of "lvrender plan --format html" in headless Chromium.
package browser_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// leastContrast returns the lowest ratio of contrast, as WCAG defines it, of any text that is shown.
const leastContrast = `(() => {
  const light = colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05)
  const behind = e => (colour => colour === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : colour)(getComputedStyle(e).backgroundColor)
  return Math.min(...[...document.querySelectorAll('main > :not(details) *, details[open] *')].filter(e => e.textContent.trim()).map(e => {
    const ratio = light(getComputedStyle(e).color) / light(behind(e))
    return Math.max(ratio, 1 / ratio)
  }))
})()`

func TestThePageOfAThousandSites(t *testing.T) {
	program, err := exec.LookPath("chromium")
	check(t, err)
	address := fleetPage(t, 1000)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	browser, stop := chromedp.NewExecAllocator(t.Context(), options...)
	defer stop()
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	check(t, chromedp.Do(tab, chromedp.EmulateViewport(1000, 760), chromedp.Navigate(address)))
	if os.Getenv("LVRENDER_UPDATE") == "1" {
		picture, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
		check(t, err)
		check(t, os.WriteFile("../../docs/plan.png", picture, 0o644))
	}

	sites := ask[[]string](tab, t, `[...document.querySelectorAll('.site > summary > b')].map(e => e.textContent)`)
	if want := []string{"site-017", "site-042", "site-090", "site-000"}; len(sites) != 1000 || !slices.Equal(sites[:4], want) {
		t.Errorf("the page has %d sites, and starts with %v, not %v", len(sites), sites[:min(4, len(sites))], want)
	}
	if marks := ask[int](tab, t, `new Set([...document.querySelectorAll('.legend i')].map(e => e.textContent)).size`); marks != 9 {
		t.Errorf("the legend's nine entries have %d marks, so only colour tells some apart", marks)
	}

	lostIsOpen := func() bool {
		return strings.Contains(ask[string](tab, t, `document.body.innerText`), "no longer on the node")
	}
	if lostIsOpen() {
		t.Error("a disk's details show before they are asked for")
	}
	// The first stop is the first site, and the seventh its lost disk.
	if check(t, chromedp.Do(tab, chromedp.KeyEvent(strings.Repeat(kb.Tab, 7)+kb.Enter))); !lostIsOpen() {
		t.Error("the keyboard does not open the lost disk")
	}

	backgrounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		_, err := chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		check(t, err)
		contrast, background := ask[float64](tab, t, leastContrast), ask[string](tab, t, `getComputedStyle(document.body).backgroundColor`)
		if contrast < 4.5 || backgrounds[background] {
			t.Errorf("in the %s scheme the contrast is %.1f, on %s", scheme, contrast, background)
		}
		backgrounds[background] = true
	}

	check(t, chromedp.Do(tab, chromedp.EmulateViewport(340, 700)))
	if width := ask[int](tab, t, `document.documentElement.scrollWidth`); width > 340 {
		t.Errorf("a screen of 340 pixels scrolls to %d", width)
	}
	if !strings.Contains(ask[string](tab, t, `document.body.textContent`), hostile) {
		t.Error("a disk's model is not shown as text")
	}
	if loaded := ask[int](tab, t, `performance.getEntriesByType('resource').length + document.querySelectorAll('script, [src], [href]:not([href="data:,"])').length`); loaded > 0 {
		t.Errorf("the page loads or runs %d things", loaded)
	}
}

// ask returns the value of an expression in the page.
func ask[T any](tab context.Context, t *testing.T, expression string) T {
	t.Helper()
	value, err := chromedp.Run(tab, chromedp.Evaluate[T](expression))
	check(t, err)
	return value
}
