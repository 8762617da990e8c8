// A die tray with one sensor for each face, on an Arduino Uno. docs/firmware.md has the wiring.
#include <StudioLink.h>

const char ID[] = "tray";                        // give each tray of a show its own
const uint8_t FACE_PINS[] = {2, 3, 4, 5, 6, 7};  // low while face 1, 2 ... 6 is up
const uint8_t TRAY_PIN = 8;                      // low while the die is in the tray, however it lies
const uint8_t IN_TRAY = 1 << 6;
const unsigned long MOVED_MS = 40, SETTLED_MS = 400, COCKED_MS = 1500;

StudioLink host(ID, nullptr);
uint8_t reading, atRest;  // one bit for each sensor: now, and when the die last lay still
unsigned long changedAt = 0, stillAt = 0;
bool rolling = false;

uint8_t readSensors() {
  uint8_t sensors = digitalRead(TRAY_PIN) == LOW ? IN_TRAY : 0;
  for (uint8_t i = 0; i < 6; i++) sensors |= (digitalRead(FACE_PINS[i]) == LOW) << i;
  return sensors;
}

// The face that is up, or 0 unless exactly one is.
uint8_t faceOf(uint8_t sensors) {
  for (uint8_t i = 0; i < 6; i++) {
    if ((sensors & ~IN_TRAY) == 1 << i) return i + 1;
  }
  return 0;
}

void report(const char *result) {
  host.die(result);
  rolling = false;
  atRest = reading;
}

void setup() {
  for (uint8_t pin : FACE_PINS) pinMode(pin, INPUT_PULLUP);
  pinMode(TRAY_PIN, INPUT_PULLUP);
  delay(10);
  reading = atRest = readSensors();  // a die that is lying there at power-up is no roll
  host.begin();
}

void loop() {
  host.poll();
  unsigned long now = millis();
  uint8_t sensors = readSensors();
  if (sensors != reading) {
    reading = sensors;
    changedAt = now;
  }
  if (!rolling) {
    if (reading == atRest) stillAt = now;
    // A shorter flicker, such as a knock on the table, is no roll either.
    rolling = now - stillAt >= MOVED_MS;
    if (rolling) host.die("rolling");
  } else if (faceOf(reading) && now - changedAt >= SETTLED_MS) {
    const char face[] = {char('0' + faceOf(reading)), 0};
    report(face);
  } else if (reading && now - changedAt >= COCKED_MS) {
    report("cocked");  // with no sensor on at all, it is still in somebody's hand
  }
}
