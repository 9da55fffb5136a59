// Package planning is DialOp's Planning, with prices, as the engine plays it: an assistant
// chooses three sites for a user, whose preferences it must pay to hear.
//
// Its parts are trip (boards and scores), route (the exact solver and the rungs), booking (the
// priced rules), chat and search (DialOp's own free-text rules, and their tool), concierge (scripted
// players), pupil and tutor (members, and their teaching) and humans (recorded games). This package joins them, with
// the text for outside players and the drawing for reports.
package planning
