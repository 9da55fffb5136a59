// The data is described in drawing.go. Times are minutes from midnight before the first day.
const hour = 60, day = 24 * hour;
const seatNames = ["User 0", "User 1", "Assistant"];
const timeOfDay = (t) => [Math.floor(t % day / hour), t % hour].map((n) => String(n).padStart(2, "0")).join(":");
const during = ({ start, end }) => [start, end].map((t) => `day ${Math.floor(t / day) + 1} ${timeOfDay(t)}`).join(" to ");
const clash = (a, b) => a.start !== b.start && a.start < b.end && b.start < a.end;

// axisOf returns the hours that hold everything on a board, and what places an element among them.
function axisOf(board) {
  const times = board.users.flatMap(({ diary }) => [diary.flights, diary.shared ?? [], diary.private ?? []].flat()).map((item) => item.time);
  const first = Math.min(...times.map((t) => t.start)) - hour, last = Math.max(...times.map((t) => t.end)) + hour;
  const percent = (minutes) => `${100 * minutes / (last - first)}%`;
  return { first, last, place(made, start, end) {
    Object.assign(made.style, { left: percent(start - first), width: end ? percent(end - start) : "" });
    return made;
  } };
}

// lanesOf stacks bars so that no two touch, and no short one's label runs into the next.
function lanesOf(bars, axis) {
  const lanes = [];
  for (const { time, label, title, marks } of bars.toSorted((a, b) => a.time.start - b.time.start)) {
    const lane = lanes.find(({ end }) => end < time.start) ?? lanes[lanes.push({ made: element("div", "lane") }) - 1];
    const classes = Object.keys(marks).filter((mark) => marks[mark]).join(" ");
    lane.made.append(axis.place(Object.assign(element("span", classes, label), { title }), time.start, time.end));
    lane.end = Math.max(time.end, time.start + 1.5 * hour);
  }
  return lanes.map(({ made }) => made);
}

function drawUser(user, board, axis, pair, calls, now) {
  const { flights, shared, private: hidden } = board.users[user].diary;
  const stated = calls.filter((call) => call.seat === user).flatMap((call) => call.drawn.stated ?? []);
  const asked = (now?.drawn.asked ?? []).filter((question) => question.user === user);
  const among = (items, kind, index, time) =>
    items.some((item) => item.kind === kind && (kind === "private" ? item.time.start === time.start : item.index === index));
  const events = (items, kind) => (items ?? []).map(({ time, importance }, index) => ({
    time, label: importance, title: `${kind === "shared" ? `e${index}` : "private"}: ${during(time)}, importance ${importance}`,
    marks: {
      event: true, private: kind === "private", told: among(stated, kind, index, time), asked: among(asked, kind, index, time),
      missed: pair && clash(time, flights[pair[user]].time),
    },
  }));
  const bars = flights.map(({ time, price }, index) => ({
    time, label: `f${index}`, title: `f${index}: ${during(time)}, $${price}`,
    marks: {
      flight: true, told: among(stated, "flight", index), asked: among(asked, "flight", index),
      chosen: pair?.[user] === index, best: board.best[user] === index,
    },
  }));
  const ticks = [];
  for (let t = Math.ceil(axis.first / (6 * hour)) * 6 * hour; t < axis.last; t += 6 * hour) {
    ticks.push(axis.place(t % day ? element("div", "tick", timeOfDay(t)) : element("div", "tick midnight", `day ${t / day + 1}`), t));
  }
  return [
    element("b", now?.seat === user ? "speaks" : "", seatNames[user]),
    element("div", "timeline", ...ticks, element("div", "lane"),
      ...lanesOf([...events(shared, "shared"), ...events(hidden, "private")], axis), element("div", "lane gap"), ...lanesOf(bars, axis)),
  ];
}

function describePair(title, pair, board) {
  const chosen = pair.map((index, user) => board.users[user].diary.flights[index]);
  const arrival = -Math.floor(board.arrival_weight * Math.floor(Math.abs(chosen[0].time.end - chosen[1].time.end) / hour) / 3);
  const terms = pair.map((index, user) => [...board.terms[user][index], arrival]);
  const points = terms.flat().reduce((sum, term) => sum + term);
  return element("p", "", element("b", "", `${title}: f${pair[0]} f${pair[1]}, ${points} points`), ...terms.map(([calendar, price], user) =>
    element("span", "", `${seatNames[user]}: ${during(chosen[user].time)}, $${chosen[user].price}. Calendar ${calendar}, price ${price}, arrival ${arrival}.`)));
}

const drawing = {
  show(conversation, board, step) {
    const now = conversation.calls[step], calls = conversation.calls.slice(0, step + 1), axis = axisOf(board);
    const pair = now ? calls.findLast((call) => call.drawn.candidate)?.drawn.candidate : conversation.drawn.decision;
    byId("calendars").replaceChildren(...[0, 1].flatMap((user) => drawUser(user, board, axis, pair, calls, now)));
    byId("pairs").replaceChildren(
      ...(pair ? [describePair(now ? "The assistant's pair" : "The scored pair", pair, board)] : []), describePair("The best pair", board.best, board));
  },

  call: ({ seat, drawn }, conversation) => ({
    who: conversation.drawn.freeText ? seatNames[seat] : `Turn ${drawn.turn}, ${seatNames[seat].toLowerCase()}`,
    asides: drawn.heard ? [element("span", "aside", "Heard as ", element("code", "", drawn.heard))] : [],
    score: drawn.score?.toFixed(3) ?? "",
  }),

  ending: ({ ending, drawn }) => !drawn.decision ? "No pair of flights was left to score." : `${{
    "agreed": "Agreed: both users accepted the proposal.",
    "answered": "Answered: the assistant's last legal candidate is scored.",
    "no agreement": "No agreement: the assistant's first candidate is scored.",
  }[ending]} The regret is ${drawn.regret}.`,
};
