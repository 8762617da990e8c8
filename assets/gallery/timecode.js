// Runs the timecode on from the console's latest reading, until the next one comes.
"use strict";

const NO_TIMECODE = "--:--:--:--";
let reading = null; // It is null while the console is lost.

// Gives the label that comes so many frames after this one. A semicolon marks drop-frame, which skips the first labels
// of every minute but each tenth.
function labelAfter(label, frames, framesASecond) {
  const labelsASecond = Math.round(framesASecond);
  const dropsFrames = label.includes(";");
  let [hour, minute, second, frame] = label.split(/[:;]/).map(Number);
  for (let step = 0; step < frames; step += 1) {
    frame = (frame + 1) % labelsASecond;
    if (frame > 0) continue;
    second = (second + 1) % 60;
    if (second > 0) continue;
    minute = (minute + 1) % 60;
    if (minute === 0) hour = (hour + 1) % 24;
    if (dropsFrames && minute % 10 > 0) frame = labelsASecond / 15;
  }
  const [hh, mm, ss, ff] = [hour, minute, second, frame].map((number) => String(number).padStart(2, "0"));
  return `${hh}:${mm}:${ss}${dropsFrames ? ";" : ":"}${ff}`;
}

function setTimecode(tick) {
  reading = tick && { label: tick.timecode, framesASecond: tick.frames_a_second, at: performance.now() };
}

function drawTimecode() {
  let label = NO_TIMECODE;
  if (reading) {
    const frames = Math.floor(((performance.now() - reading.at) / 1000) * reading.framesASecond);
    label = labelAfter(reading.label, frames, reading.framesASecond);
  }
  const clock = document.getElementById("timecode");
  if (clock.textContent !== label) clock.textContent = label;
  requestAnimationFrame(drawTimecode);
}

drawTimecode();
