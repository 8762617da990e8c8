// Follows the console that is in charge. It listens to the one that served this page, and says when that goes quiet.
// Meanwhile it asks the other console for its rank, and opens that one's page as soon as it has the show.
"use strict";

const LOST_MS = 2000; // The console ticks four times a second.
const GIVE_UP_MS = 6000; // A browser may wait 5 s before it even tries a socket that has often failed.
const RETRY_MS = 500;
const ASK_MS = 1000;

let standing = "lost"; // of our own console: "in charge", "spare" or "lost"
let lastRank = null; // which it had when it was last in charge
let otherPages = [];
let lostTimer = setTimeout(loseConsole, LOST_MS);

function loseConsole() {
  standing = "lost";
  const spare = otherPages.length ? ", and follows the spare if that takes over" : "";
  drawLost("This page has lost the console.", `It keeps trying${spare}.`);
}

function hear(message) {
  clearTimeout(lostTimer);
  lostTimer = setTimeout(loseConsole, LOST_MS);
  if (message.full) drawLost(`${message.full} pages are open already.`, "Close one, and this one takes its place.");
  if (message.view) drawView(message.view);
  if (!message.tick) return;
  const { rank, other_pages: others } = message.tick;
  if (others.length) otherPages = others; // A console that is changing its role knows of none for a moment.
  standing = rank ? "in charge" : "spare";
  lastRank = rank || lastRank;
  if (rank) drawTick(message.tick);
  else drawLost("This console is the spare.", "The page follows whichever console is in charge, once one answers.");
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}/updates`);
  let watchdog = setTimeout(retry, GIVE_UP_MS);

  function retry() {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    setTimeout(connect, RETRY_MS);
  }

  socket.onclose = retry;
  socket.onmessage = (event) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, GIVE_UP_MS);
    hear(JSON.parse(event.data));
  };
}

// Says whether to leave for a console that is in charge with this rank. Within one show a take-over outranks all that
// came before it, and otherwise a live show outranks a rehearsal. Only a lost console is left for its equal.
function shouldFollow(rank) {
  if (standing === "spare" || !lastRank) return true;
  const lead = rank.show === lastRank.show ? rank.epoch - lastRank.epoch : rank.is_on_air - lastRank.is_on_air;
  return standing === "lost" ? lead >= 0 : lead > 0;
}

function askOtherConsole(address) {
  const attempt = new AbortController();
  setTimeout(() => attempt.abort(), LOST_MS);
  fetch(`http://${address}/rank`, { signal: attempt.signal })
    .then((answer) => answer.json())
    .then((rank) => {
      if (!rank || !otherPages.includes(address) || !shouldFollow(rank)) return;
      otherPages = []; // Asking again could interrupt the page that is now loading.
      location.replace(`http://${address}/`);
    })
    .catch(() => {}); // It is off, or out of reach, and will be asked again.
}

connect();
setInterval(() => otherPages.forEach(askOtherConsole), ASK_MS);
