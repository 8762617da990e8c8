// An Arduino Uno in simavr, at no more than its real speed: `uno FIRMWARE.elf FD`, with its UART on FD.
// Standard input takes "pin D 2 0", "wait MICROSECONDS" of the Uno's own time, and "mark".
// Standard output gives "mark" back, and "lamps HEX" when the two shift registers on port C are latched.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { MHZ = 16, SLICE_US = 200, DATA = 0, CLOCK = 1, LATCH = 2 };

static avr_t *avr;
static int wire;
static unsigned levels[3], shifted;
static unsigned char outside[3] = {0xff, 0xff, 0xff};  // what is wired to ports B, C and D

static void on_uart(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  if (write(wire, &byte, 1) < 0) return;  // like a UART, it talks whether or not anyone listens
}

static void on_lamp_pin(avr_irq_t *irq, uint32_t value, void *which) {
  long pin = (long)which;
  int rose = (value & 1) && !levels[pin];
  levels[pin] = value & 1;
  if (rose && pin == CLOCK) shifted = (shifted << 1 | levels[DATA]) & 0xffff;
  if (rose && pin == LATCH) dprintf(1, "lamps %x\n", shifted);
}

static void set_pin(char port, int bit, int level) {
  unsigned char *wired = &outside[port - 'B'];
  *wired = (*wired & ~(1 << bit)) | level << bit;
  avr_ioport_external_t external = {.name = port, .mask = 0xff & ~*wired, .value = 0};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port), &external);  // or the pull-up would win at the next write
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit), level);
}

// Obeys standard input up to its next wait, and returns the length of that.
static long obey(void) {
  static char line[64];
  static unsigned length;
  char next, port;
  int bit, level;
  long microseconds;
  ssize_t got;
  while ((got = read(0, &next, 1)) == 1) {
    if (next != '\n') {
      if (length < sizeof line - 1) line[length++] = next;
      continue;
    }
    line[length] = 0;
    length = 0;
    if (sscanf(line, "wait %ld", &microseconds) == 1) return microseconds;
    if (sscanf(line, "pin %c %d %d", &port, &bit, &level) == 3) set_pin(port, bit, level);
    else dprintf(1, "%s\n", line);
  }
  if (got == 0) exit(0);
  return 0;
}

static long wall_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int main(int count, char **arguments) {
  static elf_firmware_t firmware;
  if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 2;
  wire = atoi(arguments[2]);
  fcntl(wire, F_SETFL, O_NONBLOCK);
  fcntl(0, F_SETFL, O_NONBLOCK);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = MHZ * 1000000;
  avr_load_firmware(avr, &firmware);
  uint32_t flags = 0;  // neither echo the UART nor sleep when it is polled
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart, NULL);
  avr_irq_t *uart_in = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
  for (long pin = DATA; pin <= LATCH; pin++) {
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('C'), pin), on_lamp_pin, (void *)pin);
  }
  long began = wall_us(), resume_at = 0;
  for (long now = 0;; now += SLICE_US) {
    if (now >= resume_at) resume_at = now + obey();
    unsigned char byte;
    if (read(wire, &byte, 1) == 1) avr_raise_irq(uart_in, byte);
    while (avr->cycle < (avr_cycle_count_t)(now + SLICE_US) * MHZ) {
      int state = avr_run(avr);
      if (state == cpu_Done || state == cpu_Crashed) return 1;
    }
    long ahead = now - (wall_us() - began);
    if (ahead > 2000) usleep(ahead);
  }
}
