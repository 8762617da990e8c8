// Draws a view, whose fields studio/gallery/fields.py describes. Every value goes in as text, and never as markup.
"use strict";

const SVG = "http://www.w3.org/2000/svg";
const MOST_QUESTIONS = 4;
const LONG_NAME = 24; // characters
const FITS = ["roomy", "close", "columns", "close columns", "scrolling"];
const NO_GAME = { heading: { text: "Playing", meaning: "" }, name: "No game", amount: { text: "", meaning: "" } };
const NOBODY_NEXT = { heading: { text: "Next", meaning: "" }, name: "" };
let drawnMode = null;
let lineInSight = "";

function byId(id) {
  return document.getElementById(id);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function setChildren(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

function withMeaning(target, meaning) {
  target.dataset.meaning = meaning;
  return target;
}

// Gives the shape that goes with a meaning, so that nothing is told by colour alone. Some meanings have none.
function marksFor(meaning) {
  if (!byId(`mark-${meaning}`)) return [];
  const mark = document.createElementNS(SVG, "svg");
  mark.setAttribute("class", "mark");
  mark.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#mark-${meaning}`);
  return [withMeaning(mark, meaning)];
}

function setLabel(id, label) {
  withMeaning(byId(id), label.meaning).textContent = label.text;
}

// Fills the panel of the game in hand, or that of the next one.
function drawContestant(panel, { heading, name, about }) {
  withMeaning(byId(panel), heading.meaning);
  byId(`${panel}-heading`).textContent = heading.text;
  byId(`${panel}-name`).textContent = name;
  byId(`${panel}-name`).classList.toggle("is-long", name.length > LONG_NAME);
  byId(`${panel}-about`).textContent = about;
}

function drawGame(game) {
  const shown = game || NO_GAME;
  drawContestant("game", shown);
  byId("game").classList.toggle("has-no-game", !game);
  byId("standing").textContent = shown.standing;
  byId("amount-title").textContent = shown.amount_title;
  setLabel("amount", shown.amount);
}

function drawTake(take) {
  const meaning = take.action.meaning;
  withMeaning(byId("take"), meaning);
  setChildren(byId("take-action"), [...marksFor(meaning), element("span", "", take.action.text)]);
  byId("take-stakes").textContent = take.stakes;
}

function drawChances(chances) {
  const tiles = chances.map(({ when, effect }) => {
    const heading = element("b", "", when, ...marksFor(effect.meaning));
    return withMeaning(element("li", "", heading, element("span", "", effect.text)), effect.meaning);
  });
  byId("stakes").classList.toggle("is-empty", !chances.length);
  setChildren(byId("chances"), tiles);
}

function drawNext(next) {
  drawContestant("next", next || NOBODY_NEXT);
  byId("next").classList.toggle("is-empty", !next);
}

function drawSeal(digest) {
  const groups = digest.match(/.{8}/g) || [];
  byId("seal").classList.toggle("is-empty", !digest);
  setChildren(byId("digest"), groups.map((group) => element("span", "", group)));
}

function drawQuestions(questions) {
  const more = questions.length - MOST_QUESTIONS;
  const texts = [...questions.slice(0, MOST_QUESTIONS), ...(more > 0 ? [`And ${more} more, on the console`] : [])];
  byId("questions").hidden = !questions.length;
  setChildren(byId("questions-heading"), [...marksFor("attention"), "Open questions: not payable until settled"]);
  setChildren(byId("question-list"), texts.map((text) => element("li", "", text)));
}

function rowFor(line) {
  const result = element("span", "result", ...(line.is_in_question ? marksFor("attention") : []), line.result.text);
  if (line.is_playing) result.append(element("span", "running-time"));
  const row = element("li", "", element("bdi", "who", line.name), element("span", "which", line.game), result);
  row.classList.toggle("is-playing", line.is_playing);
  row.classList.toggle("is-next", line.is_next);
  return withMeaning(row, line.result.meaning);
}

function drawOrder(episodes) {
  const blocks = episodes.map(({ title, total, lines }) => {
    const sum = withMeaning(element("span", "total", total.text), total.meaning);
    const heading = element("h3", "", element("span", "", title), sum);
    return element("div", "episode", heading, element("ul", "", ...lines.map(rowFor)));
  });
  setChildren(byId("episodes"), blocks.length ? blocks : [element("p", "about", "Nothing is listed yet.")]);
  fitOrder();
}

// Nobody can scroll a wall monitor, so the running order takes the first of `FITS` in which all of it can be seen.
// Failing that, it scrolls to the present line, but only when that has changed, so as not to fight a reader.
function fitOrder() {
  const frame = byId("order-window");
  const scrolledTo = frame.scrollTop;
  for (const fit of FITS) {
    byId("episodes").dataset.fit = fit;
    if (frame.scrollHeight <= frame.clientHeight) break;
  }
  frame.scrollTop = scrolledTo;
  const rows = Array.from(frame.querySelectorAll("li"));
  const present = frame.querySelector(".is-playing") || frame.querySelector(".is-next") || rows[rows.length - 1];
  const line = `${rows.indexOf(present)} of ${rows.length} in ${frame.clientHeight}`;
  if (!present || line === lineInSight) return;
  lineInSight = line;
  frame.scrollTop += present.getBoundingClientRect().top - frame.getBoundingClientRect().top - frame.clientHeight / 2;
}

function drawView(view) {
  drawnMode = view.mode;
  byId("day").hidden = false;
  byId("show").textContent = view.show;
  const notices = view.notices.map(({ text, meaning }) =>
    withMeaning(element("li", "chip", ...marksFor(meaning), text), meaning),
  );
  setChildren(byId("notices"), notices);
  drawGame(view.game);
  drawTake(view.take);
  drawChances(view.chances);
  drawNext(view.next);
  drawSeal(view.seal);
  drawQuestions(view.questions);
  drawOrder(view.episodes);
}

function drawMode(mode) {
  setLabel("mode", mode);
  withMeaning(document.body, mode.meaning);
  document.title = `${mode.text} · ${byId("show").textContent || "Gallery"}`;
}

function drawTick(tick) {
  if (document.body.classList.contains("is-lost")) {
    document.body.classList.remove("is-lost");
    byId("lost").hidden = true;
    fitOrder();
  }
  drawMode(drawnMode);
  setTimecode(tick);
  document.querySelectorAll(".running-time").forEach((clock) => (clock.textContent = tick.running_time));
}

function drawLost(headline, advice) {
  document.body.classList.add("is-lost");
  byId("lost").hidden = false;
  byId("lost-headline").textContent = headline;
  byId("lost-advice").textContent = drawnMode ? `${advice} What is below is out of date.` : advice;
  drawMode({ text: "NO CONSOLE", meaning: "bad" });
  setTimecode(null);
}

window.addEventListener("resize", fitOrder);
document.fonts.addEventListener("loadingdone", fitOrder);
