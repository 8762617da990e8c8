/* Stands between a board and Mesa, through LD_PRELOAD, and fails as a graphics driver can.
   Each fault is on while a file of its name is in the folder $FAULTS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GUILTY_CONTEXT_RESET 0x8253
#define COLOR_BUFFER_BIT 0x4000
#define REFRESH_MICROSECONDS 16700

static int has(const char *fault) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTS"), fault);
    return access(path, F_OK) == 0;
}

static void *real(const char *name) {
    static void *(*find)(const char *);
    if (!find) find = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXGetProcAddress");
    return find(name);
}

/* "reset": the context says that it is lost, and any swap after that shows black. */
static int has_told_of_reset;

static unsigned reset_status(void) {
    has_told_of_reset = has("reset");
    return has_told_of_reset ? GUILTY_CONTEXT_RESET : 0;
}

/* "no-blending": it paints a wrong picture. */
static void blend(unsigned source, unsigned target) {
    ((void (*)(unsigned, unsigned))real("glBlendFunc"))(source, has("no-blending") ? 0 : target);
}

void *glXGetProcAddress(const char *name) {
    if (strstr(name, "glGetGraphicsResetStatus")) return reset_status;
    return strcmp(name, "glBlendFunc") ? real(name) : blend;
}

/* "waiting": each swap waits for a refresh of its own. "stuck": a swap does not return, and makes the file "swapping". */
void glXSwapBuffers(void *display, unsigned long window) {
    if (has_told_of_reset) ((void (*)(unsigned))real("glClear"))(COLOR_BUFFER_BIT);
    if (has("waiting")) usleep(REFRESH_MICROSECONDS);
    while (has("stuck")) {
        char path[4096];
        snprintf(path, sizeof path, "%s/swapping", getenv("FAULTS"));
        fclose(fopen(path, "w"));
        usleep(REFRESH_MICROSECONDS);
    }
    ((void (*)(void *, unsigned long))real("glXSwapBuffers"))(display, window);
}
