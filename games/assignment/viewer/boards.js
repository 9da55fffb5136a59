// The data is described in drawing.go.
const size = 8;

// drawBoard takes the classes and contents of each cell from describe.
function drawBoard(table, title, detail, candidate, describe) {
  const indices = [...Array(size).keys()];
  const rows = indices.map((reviewer) => element("tr", "", element("th", "", `r${reviewer}`), ...indices.map((paper) => {
    const { marks, contents } = describe(size * reviewer + paper);
    marks.candidate = candidate?.[reviewer] === paper;
    const classes = Object.keys(marks).filter((mark) => marks[mark]).join(" ");
    return Object.assign(element("td", classes, ...contents), { title: `r${reviewer}p${paper} ${classes}` });
  })));
  table.replaceChildren(
    element("caption", "", element("b", "", title), element("span", "", detail)),
    element("tbody", "", element("tr", "", element("th", ""), ...indices.map((paper) => element("th", "", `p${paper}`))), ...rows));
}

function drawSeat(seat, conversation, board, step) {
  const now = conversation.calls[step];
  const own = conversation.calls.slice(0, step + 1).filter((call) => call.seat === seat).map((call) => call.drawn);
  const chosen = own.findLast((call) => call.candidate);
  const speaks = now?.seat === seat;
  const message = speaks ? now.drawn.said : conversation.drawn.solo ? undefined : now?.drawn.heard;
  const told = { ...own.at(-1)?.told, ...(speaks ? {} : message?.stated) };
  const view = board.views[seat];
  const table = byId(`seat-${seat}`);
  table.classList.toggle("speaks", speaks);
  drawBoard(table, `Seat ${seat}'s view`, chosen ? `candidate ${chosen.score.toFixed(3)}` : "no candidate", chosen?.candidate, (cell) => ({
    marks: { seen: cell in view, told: cell in told, stated: cell in (message?.stated ?? {}), asked: message?.asked.includes(cell) },
    contents: [...(cell in view ? [view[cell]] : []), ...(cell in told ? [element("i", "", told[cell])] : [])],
  }));
}

const drawing = {
  show(conversation, board, step) {
    drawSeat(0, conversation, board, step);
    drawSeat(1, conversation, board, step);
    const now = conversation.calls[step];
    const matching = now ? now.drawn.candidate : conversation.drawn.matching;
    const detail = matching ? `${now ? `seat ${now.seat}'s` : "the team's"} ${(now?.drawn ?? conversation).score.toFixed(3)}` : "";
    drawBoard(byId("truth"), "True table", detail, matching, (cell) => ({
      marks: { [`shade-${Math.floor(board.table[cell] / 25)}`]: true, best: board.best[Math.floor(cell / size)] === cell % size },
      contents: [board.table[cell]],
    }));
  },

  call({ seat, reason, drawn }, conversation) {
    const distorted = !reason && !conversation.drawn.solo && drawn.heard.text !== drawn.said.text;
    return {
      who: `Turn ${drawn.turn}, seat ${seat}`,
      asides: distorted ? [element("span", "aside", "Heard as ", element("code", "", drawn.heard.text))] : [],
      score: drawn.candidate ? drawn.score.toFixed(3) : "–",
      said: drawn.said.text,
      illegal: "Illegal, and heard as silence",
    };
  },

  ending({ ending, drawn: { matching } }, board) {
    const why = {
      "agreed": "Agreed: the accepted proposal",
      "answered": "Answered: the opener's last legal candidate",
      "no agreement": "No agreement: the opener's first candidate",
    }[ending];
    const none = ending === "answered" ? "No legal answer" : "No agreement, and the opener's first record was illegal";
    return `${matching ? `${why}, ${matching.join("")}, is scored` : `${none}, so the score is 0`}. The best matching is ${board.best.join("")}.`;
  },
};
