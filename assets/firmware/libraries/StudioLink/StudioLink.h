// The device's side of mmc-studio's serial protocol.
#pragma once

#include <Arduino.h>
#include <avr/eeprom.h>
#include <stdarg.h>
#include <util/crc16.h>

class StudioLink {
 public:
  typedef void (*LampHandler)(unsigned index, bool on);

  StudioLink(const char *id, LampHandler onLamp) : id_(id), onLamp_(onLamp) {}

  void begin() {
    // A count in EEPROM, so that the host can tell a restart from a repeated line.
    boot_ = eeprom_read_word(0) + 1;
    eeprom_update_word(0, boot_);
    Serial.begin(115200);
    Serial.write('\n');  // ends whatever the boot loader left on the line
    hello();
  }

  // Call this on every pass of loop().
  void poll() {
    while (Serial.available()) receive(Serial.read());
    if (millis() - aliveAt_ >= ALIVE_MS) {
      aliveAt_ = millis();
      send("ALIVE %lu %lu", count_, millis());
    }
  }

  void die(const char *face) { send("DIE %lu %lu %s", ++count_, millis(), face); }

  void button(unsigned index, bool down) { send("BTN %lu %lu %u %s", ++count_, millis(), index, down ? "down" : "up"); }

 private:
  static const unsigned ALIVE_MS = 250;
  static const uint8_t MAX_LINE = 80;
  static const uint8_t CHECK_LENGTH = 5;  // a star and four hex digits

  static uint16_t crc(const char *text) {
    uint16_t value = 0;
    while (*text) value = _crc_xmodem_update(value, *text++);
    return value;
  }

  void hello() { send("HELLO 1 %s %04x real", id_, boot_); }

  void send(const char *format, ...) {
    char line[MAX_LINE + 1];
    va_list fields;
    va_start(fields, format);
    vsnprintf(line, MAX_LINE - CHECK_LENGTH, format, fields);
    va_end(fields);
    sprintf(line + strlen(line), "*%04X\n", crc(line));
    Serial.print(line);
  }

  void receive(char next) {
    if (next == '\r') return;
    if (next != '\n') {
      if (length_ < MAX_LINE) line_[length_++] = next;
      return;
    }
    if (length_ > CHECK_LENGTH && length_ < MAX_LINE) obey();
    length_ = 0;
  }

  void obey() {
    line_[length_] = 0;
    char *star = line_ + length_ - CHECK_LENGTH, *end;
    unsigned long claimed = strtoul(star + 1, &end, 16);
    if (*star != '*' || *end) return;
    *star = 0;
    if (claimed != crc(line_)) return;
    if (!strcmp(line_, "WHO")) {
      hello();
    } else if (onLamp_ && !strncmp(line_, "LAMP ", 5)) {
      unsigned index = strtoul(line_ + 5, &end, 10);
      onLamp_(index, !strcmp(end, " on"));
    }
  }

  const char *id_;
  LampHandler onLamp_;
  uint16_t boot_ = 0;
  unsigned long count_ = 0, aliveAt_ = 0;
  char line_[MAX_LINE + 1];
  uint8_t length_ = 0;
};
