// The data is described in drawing.go.
const roles = ["user", "assistant"];
const frame = { width: 600, height: 440, margin: 34 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("town-map").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

function drawMap(board, itinerary) {
  const { width, height, margin } = frame;
  const reach = (axis) => Math.max(0.1, ...board.sites.map((site) => site[axis]));
  const mile = Math.min((width - 2 * margin) / reach("east"), (height - 2 * margin) / reach("north"));
  const place = (site) => [
    width / 2 + mile * (board.sites[site].east - reach("east") / 2),
    height / 2 - mile * (board.sites[site].north - reach("north") / 2),
  ];
  const dots = board.sites.map(({ name, text, points }, site) => {
    const [cx, cy] = place(site);
    const kind = points > 0 ? "gains" : points < 0 ? "loses" : "";
    return shape("circle", { cx, cy, r: Math.max(2, 1.9 * Math.sqrt(Math.abs(points))), class: kind }, shape("title", {}, `${name}, ${points} points: ${text}`));
  });
  // Sites lie close together, so a label moves down until it is clear of the earlier ones.
  const stops = (itinerary ?? []).filter((site) => site >= 0);
  const taken = [];
  const labels = [...new Set([...stops, ...board.best])].toSorted((a, b) => place(a)[1] - place(b)[1]).map((site) => {
    let [x, y] = place(site);
    const leftwards = x > width / 2;
    while (taken.some((other) => Math.abs(other[0] - x) < 170 && Math.abs(other[1] - y) < 13)) y += 3;
    taken.push([x, y]);
    const attributes = { x: x + (leftwards ? -12 : 12), y: y + 4, "text-anchor": leftwards ? "end" : "start", class: stops.includes(site) ? "stop" : "" };
    return shape("text", attributes, `s${site} ${board.sites[site].name}`);
  });
  const line = (points, kind) => shape("polyline", { points: points.join(" "), class: kind });
  const miles = 10 ** Math.floor(Math.log10(width / 3 / mile));
  byId("town-map").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("town-map").replaceChildren(
    line([[10, height - 10], [10 + miles * mile, height - 10]], "rule"), shape("text", { x: 10, y: height - 15 }, `${miles} mi`),
    ...dots, line(stops.map(place), ""), line(board.best.map(place), "best"), ...labels);
}

function drawTable(id, caption, rows) {
  byId(id).hidden = !caption;
  byId(id).replaceChildren(element("caption", "", caption ?? ""), element("tbody", "", ...rows.map(([number, words, mark]) =>
    element("tr", mark ?? "", element("td", "", number), element("td", "", element("code", "", words))))));
}

const drawing = {
  show(conversation, board, step) {
    const result = conversation.drawn;
    const now = conversation.calls[step]?.drawn;
    const told = (now ?? conversation.calls.at(-1)?.drawn)?.told ?? [];
    drawMap(board, now ? now.itinerary : result.decision);
    drawTable("town-preferences", result.free ? "Weights and preferences" : "Weights and preferences, shaded once told",
      board.preferences.map(({ kind, word, weight }) => [weight, word, told.includes(kind) ? "told" : ""]));
    if (now) {
      const [title, ...lines] = now.shown ?? [];
      drawTable("town-card", title, lines.map((line) => line.match(/(\S+) (.*)/).slice(1)));
    } else {
      drawTable("town-card", "Points", [[result.scale.best, "the best"], [result.decision ? result.points : "–", "the team"], [result.scale.worst, "the worst"]]);
    }
  },

  call({ seat, record, drawn }, conversation) {
    return {
      who: `${drawn.turn}, ${roles[seat]}`,
      asides: [
        ...(drawn.proposal ? [` (${drawn.proposal})`] : []),
        ...(drawn.heard ? [element("span", "aside", "Heard as ", element("code", "", drawn.heard))] : []),
      ],
      score: drawn.score?.toFixed(3) ?? "",
      said: drawn.said ?? record,
      illegal: conversation.drawn.free ? "Illegal" : "Illegal, and heard as silence",
    };
  },

  ending: ({ ending, drawn }) => ({
    "agreed": "Agreed: the accepted proposal is scored.",
    "answered": "Answered: the assistant's last candidate is scored.",
    "no agreement": drawn.free ? "No agreement, which scores 0." : "No agreement: the assistant's first candidate is scored.",
  })[ending],
};
