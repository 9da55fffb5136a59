package route

import "github.com/frugal/frugal/games/planning/trip"

// sways holds the mean gain, in tenths of a point, of telling a preference to a listener that has
// half of the others, on drawn boards. The features that every site may have matter most.
var sways = [trip.Kinds]int{
	trip.Groups: 85, trip.Kids: 76, trip.Rating: 70, trip.Touristy: 80, trip.Parking: 80, trip.OpenLate: 80,
	trip.Outdoor: 28, trip.Vegan: 22, trip.Vegetarian: 22, trip.Viewpoint: 22, trip.Music: 20,
	trip.Wifi: 13, trip.Budget: 13, trip.WantedType: 12, trip.Alcohol: 11, trip.Wish: 9,
	trip.Takeout: 6, trip.Reservations: 6, trip.Cuisine: 5, trip.Ambience: 4,
}

// Sway returns how much a preference is usually worth telling, in tenths of a point. It needs neither sites nor weights.
func Sway(p trip.Preference) int {
	switch {
	case p.Strict:
		return 4 * sways[p.Kind]
	case p.Kind.IsFlag() && p.Bad == 0:
		return sways[p.Kind] / 2
	}
	return sways[p.Kind]
}
