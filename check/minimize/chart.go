package minimize

import (
	"fmt"
	"math"
	"strings"
)

// chart has the plot of kills against time. Positions are percentages from the left and from the
// bottom, so that the lines stretch with the page while the labels keep their size.
type chart struct {
	Times, Kills []tick
	// Set and Whole are the paths of the two lines, in a square of 100.
	Set, Whole string
	// SetEnd is where the set has run.
	SetEnd struct{ X, Y float64 }
}

type tick struct {
	At    float64
	Label string
}

func (r *Report) chart() chart {
	var c chart
	width, height := max(r.Seconds, 1e-6), float64(max(r.Killed, 1))
	for n, step := 0.0, roundStep(width/4); n*step <= width; n++ {
		c.Times = append(c.Times, tick{percentOf(n*step, width), duration(n * step)})
	}
	for n, step := 0.0, max(1, roundStep(height/6)); (n+0.5)*step < height; n++ {
		c.Kills = append(c.Kills, tick{percentOf(n*step, height), fmt.Sprintf("%.0f", n*step)})
	}
	c.Kills = append(c.Kills, tick{100, fmt.Sprint(height)})
	c.Set, c.Whole = stairs(r.Curve, width, height), stairs(r.whole, width, height)
	c.SetEnd.X, c.SetEnd.Y = percentOf(r.KeepSeconds, width), percentOf(float64(end(r.Curve).Killed), height)
	return c
}

func percentOf(part, whole float64) float64 { return math.Round(1000*part/whole) / 10 }

// roundStep returns the next of 1, 2 or 5 times a power of ten.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// stairs rises at the end of each scenario. It leaves out steps too small to see.
func stairs(curve []Point, width, height float64) string {
	var path strings.Builder
	path.WriteString("M0 100")
	last := 0.0
	for _, p := range curve {
		if y := percentOf(float64(p.Killed), height); y != last {
			fmt.Fprintf(&path, "H%gV%.1f", percentOf(p.Seconds, width), 100-y)
			last = y
		}
	}
	fmt.Fprintf(&path, "H%g", percentOf(end(curve).Seconds, width))
	return path.String()
}
