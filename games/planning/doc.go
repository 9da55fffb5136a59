// Package planning is DialOp's Planning, with prices, as the engine plays it: an assistant
// chooses three sites for a user, whose preferences it must pay to hear.
//
// This package joins its subpackages, and adds the text for outside players and the drawing for reports:
//
//   - trip: boards and scores
//   - route: the exact solver and the rungs
//   - booking: the priced rules
//   - chat and search: DialOp's own free-text rules, and their tool
//   - concierge: scripted players
//   - pupil and tutor: members, and their teaching
//   - humans: DialOp's files, and the games recorded in them
package planning
