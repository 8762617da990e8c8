// Twelve buttons, each with a lamp, on an Arduino Uno. docs/firmware.md has the wiring.
#include <StudioLink.h>

const char ID[] = "buttons";  // give each box of a show its own
const uint8_t BUTTON_PINS[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, A3};  // not 13, whose LED fights the pull-up
const uint8_t BUTTONS = sizeof BUTTON_PINS;
const uint8_t LAMP_DATA = A0, LAMP_CLOCK = A1, LAMP_LATCH = A2;
const unsigned long DEBOUNCE_US = 15000;

struct Contact {
  bool raw, down;
  unsigned long changedAt;
} contacts[BUTTONS];

uint16_t lamps = 0;

void showLamps() {
  digitalWrite(LAMP_LATCH, LOW);
  shiftOut(LAMP_DATA, LAMP_CLOCK, MSBFIRST, lamps >> 8);
  shiftOut(LAMP_DATA, LAMP_CLOCK, MSBFIRST, lamps);
  digitalWrite(LAMP_LATCH, HIGH);
}

void setLamp(unsigned index, bool on) {
  if (index < 1 || index > BUTTONS) return;
  bitWrite(lamps, index - 1, on);
  showLamps();
}

StudioLink host(ID, setLamp);

void setup() {
  for (uint8_t pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
  pinMode(LAMP_DATA, OUTPUT);
  pinMode(LAMP_CLOCK, OUTPUT);
  pinMode(LAMP_LATCH, OUTPUT);
  showLamps();
  host.begin();
}

void loop() {
  host.poll();
  // Of the contacts that have settled, only the earliest is reported on each pass, so that the first press wins.
  unsigned long now = micros(), longest = DEBOUNCE_US;
  int8_t first = -1;
  for (uint8_t i = 0; i < BUTTONS; i++) {
    Contact &contact = contacts[i];
    bool raw = digitalRead(BUTTON_PINS[i]) == LOW;
    if (raw != contact.raw) {
      contact.raw = raw;
      contact.changedAt = now;
    }
    if (raw != contact.down && now - contact.changedAt > longest) {
      longest = now - contact.changedAt;
      first = i;
    }
  }
  if (first >= 0) {
    contacts[first].down = contacts[first].raw;
    host.button(first + 1, contacts[first].down);
  }
}
