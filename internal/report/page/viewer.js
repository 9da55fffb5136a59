// The data is described in sample.go, and the object drawing in game/drawing.go. Its text enters the page only as text nodes.
const samples = JSON.parse(document.getElementById("samples").textContent);
const byId = (id) => document.getElementById(id);
const choices = { sample: byId("sample"), arm: byId("arm"), board: byId("board") };

// Longer speech, in characters, would cover the drawing if it stayed in sight.
const longSpeech = 200;

// Each call is a step, and the last step is the ending.
let conversation, board, step;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// fill gives a menu its [value, label] options, and chooses the wanted one if that is among them.
function fill(menu, options, wanted, fallback) {
  menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  menu.value = options.some(([value]) => String(value) === wanted) ? wanted : fallback;
}

const menuValues = () => ({ set: choices.sample.value, arm: choices.arm.value, board: choices.board.value });

// choose shows the wanted episode, or the nearest that the page has. A set is its index, and an arm its name.
function choose(wanted) {
  fill(choices.sample, samples.map((sample, index) => [index, sample.title]), wanted.set, 0);
  const sample = samples[choices.sample.value];
  fill(choices.arm, sample.arms.map((arm) => [arm, arm]), wanted.arm, sample.arms[sample.firstArm]);
  const inArm = sample.conversations.filter((c) => c.arm === choices.arm.selectedIndex);
  const label = (c) => `${c.board}: ${c.failure ? "failed" : c.score.toFixed(3)}${c.worst ? ", the worst" : ""}`;
  fill(choices.board, inArm.map((c) => [c.board, label(c)]), wanted.board, inArm[0].board);
  byId("link").href = `#${new URLSearchParams(menuValues())}`;
  byId("missing").hidden = true;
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
  return drawing.ending?.(conversation, board) ?? `The ending is “${conversation.ending}”.`;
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

  const said = !now ? [endingText()] : now.reason ? [`${wording(now).who}: ${now.fault ? "the call is lost" : "the record is illegal"}`]
    : [`${wording(now).who}: `, element("code", "", wording(now).said)];
  byId("status").replaceChildren(element("span", "who", `Step ${step + 1} of ${last + 1}`), " ", ...said);
  byId("status").parentElement.classList.toggle("long", byId("status").textContent.length > longSpeech);
  byId("previous").ariaDisabled = step === 0;
  byId("next").ariaDisabled = step === last;
  byId("steps").querySelectorAll("button").forEach((button, index) => { button.ariaCurrent = index === step ? "step" : null; });
}

// follow shows the episode that the address names. The address is the viewer's only memory, so Back and a link agree with the menus.
function follow() {
  const wanted = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!wanted.arm && conversation) return; // it names a section
  choose(wanted);
  if (!wanted.arm) return;
  byId("missing").hidden = Object.entries(menuValues()).every(([name, value]) => (wanted[name] ?? value) === value);
  byId("viewer").scrollIntoView();
}

choices.sample.parentElement.hidden = samples.length === 1;
Object.values(choices).forEach((menu) => menu.addEventListener("change", () => {
  choose(menuValues());
  history.replaceState(null, "", byId("link").href);
}));
addEventListener("hashchange", follow);
byId("previous").addEventListener("click", () => show(step - 1));
byId("next").addEventListener("click", () => show(step + 1));
byId("stage").addEventListener("keydown", (event) => {
  const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
});
byId("viewer").hidden = false;
follow();
