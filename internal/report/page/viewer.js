// The data is described in sample.go, and the object drawing in game/drawing.go. Its text enters the page only as text nodes.
const samples = JSON.parse(document.getElementById("samples").textContent);
const byId = (id) => document.getElementById(id);
const choices = { sample: byId("sample"), arm: byId("arm"), board: byId("board") };

// Each call is a step, and the last step is the ending.
let conversation, board, step;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// fill gives a menu its [value, label] options, and keeps its choice if that is among them.
function fill(menu, options, fallback) {
  const kept = options.find(([value]) => String(value) === menu.value);
  menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  menu.value = kept ? kept[0] : fallback;
}

function choose() {
  const sample = samples[choices.sample.value];
  fill(choices.arm, [...sample.arms.entries()], sample.firstArm);
  const inArm = sample.conversations.filter((c) => c.arm === Number(choices.arm.value));
  const label = (c) => `${c.board}: ${c.failure ? "failed" : c.score.toFixed(3)}${c.worst ? ", the worst" : ""}`;
  fill(choices.board, inArm.map((c) => [c.board, label(c)]), inArm[0].board);
  conversation = inArm[choices.board.selectedIndex];
  board = sample.boards[conversation.board];
  byId("steps").replaceChildren(...[...conversation.calls.map(describeCall), describeEnding()].map(stepButton));
  show(0);
}

// wording is the game's for a call, or else the usual one.
function wording(call) {
  const usual = { who: `Seat ${call.seat}`, asides: [], score: "", said: call.record || "(nothing)", illegal: "Illegal" };
  return { ...usual, ...drawing.call?.(call, conversation) };
}

function describeCall(call) {
  const { who, asides, score, illegal } = wording(call);
  const words = [element("code", "", call.record || "(nothing)")];
  if (call.fault) words.push(element("span", "aside illegal", `Lost: ${call.fault}`));
  if (call.reason) words.push(element("span", "aside illegal", `${illegal}: ${call.reason}`));
  return [who, [...words, ...asides], score];
}

function endingText() {
  if (conversation.failure) return `Failed, and not scored: ${conversation.failure}`;
  return drawing.ending?.(conversation) ?? `The ending is “${conversation.ending}”.`;
}

function describeEnding() {
  return ["Ending", [endingText()], conversation.failure ? "–" : conversation.score.toFixed(3)];
}

function stepButton([who, words, score], index) {
  const button = element("button", "",
    element("span", "who", who), element("span", "words", ...words), element("span", "score", score));
  button.addEventListener("click", () => show(index));
  return element("li", "", button);
}

function show(wanted) {
  const last = conversation.calls.length;
  step = Math.max(0, Math.min(wanted, last));
  const now = conversation.calls[step];
  drawing.show(conversation, board, step);

  const said = !now ? [endingText()] : now.reason ? [`Seat ${now.seat} writes an illegal record`]
    : [`Seat ${now.seat}: `, element("code", "", wording(now).said)];
  byId("status").replaceChildren(element("span", "who", `Step ${step + 1} of ${last + 1}`), " ", ...said);
  byId("previous").ariaDisabled = step === 0;
  byId("next").ariaDisabled = step === last;
  byId("steps").querySelectorAll("button").forEach((button, index) => { button.ariaCurrent = index === step ? "step" : null; });
}

fill(choices.sample, samples.map((sample, index) => [index, sample.title]), 0);
choices.sample.parentElement.hidden = samples.length === 1;
Object.values(choices).forEach((menu) => menu.addEventListener("change", choose));
byId("previous").addEventListener("click", () => show(step - 1));
byId("next").addEventListener("click", () => show(step + 1));
byId("stage").addEventListener("keydown", (event) => {
  const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
});
choose();
byId("viewer").hidden = false;
