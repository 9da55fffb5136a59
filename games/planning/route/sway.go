package route

import "github.com/frugal/frugal/games/planning/trip"

func Sway(p trip.Preference) int { return int(p.Kind) }
