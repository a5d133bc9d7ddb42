/* A stand-in for libamdhip64.so, so that the real hip-python can be driven without a GPU.
 *
 * It refuses what a runtime would refuse, and executes nothing: its one "kernel" adds 1 to the first word
 * of each buffer argument. Device memory is host memory. Code objects must hold a single kernel.
 */
#define _GNU_SOURCE
#include <elf.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_CONFIGURATION = 9, INVALID_DEVICE = 101,
    INVALID_IMAGE = 200, NO_BINARY = 209, INVALID_HANDLE = 400, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700,
};
enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, MAX_ALLOCATIONS = 64 };

static struct { char *start; size_t size; } allocations[MAX_ALLOCATIONS];
static const Elf64_Ehdr *loaded;
static int gpus, machine, unsynchronized;
static char architecture[256];
static struct { char call[64]; int countdown, status, sticky; } injected;
static FILE *trace;

/* The tests' controls. */

void standin_reset(int gpu_count, const char *gcn_arch_name, int elf_machine, const char *trace_path) {
    gpus = gpu_count;
    machine = elf_machine;
    snprintf(architecture, sizeof architecture, "%s", gcn_arch_name);
    memset(&injected, 0, sizeof injected);
    memset(allocations, 0, sizeof allocations);
    loaded = NULL;
    unsynchronized = 0;
    if (trace) fclose(trace);
    trace = fopen(trace_path, "w");
    setlinebuf(trace);
}

/* Make the nth use of `call` return `status`; if `sticky`, every call after it too. */
void standin_inject(const char *call, int nth, int status, int sticky) {
    snprintf(injected.call, sizeof injected.call, "%s", call);
    injected.countdown = nth;
    injected.status = status;
    injected.sticky = sticky;
}

int standin_leaks(void) {
    int count = loaded != NULL;
    for (int i = 0; i < MAX_ALLOCATIONS; i++) count += allocations[i].start != NULL;
    return count;
}

static int injection(const char *call) {
    if (injected.sticky && injected.countdown <= 0) return injected.status;
    return !strcmp(call, injected.call) && --injected.countdown == 0 ? injected.status : SUCCESS;
}

#define ENTER() do { int status = injection(__func__); if (status) return status; } while (0)

/* Devices. */

int hipInit(unsigned flags) {
    ENTER();
    return flags ? INVALID_VALUE : SUCCESS;
}

int hipGetDeviceCount(int *count) {
    ENTER();
    *count = gpus;
    return SUCCESS;
}

int hipSetDevice(int device) {
    ENTER();
    return device < gpus ? SUCCESS : INVALID_DEVICE;
}

int hipGetDevicePropertiesR0600(char *properties, int device) {
    enum { SIZE = 1472, NAME = 0, GCN_ARCH_NAME = 1160 };
    ENTER();
    if (device >= gpus) return INVALID_DEVICE;
    memset(properties, 0, SIZE);
    strcpy(properties + NAME, "Stand-in GPU");
    strcpy(properties + GCN_ARCH_NAME, architecture);
    return SUCCESS;
}

/* Memory. */

static int on_device(const char *start, size_t size) {
    for (int i = 0; i < MAX_ALLOCATIONS; i++) {
        const char *first = allocations[i].start;
        if (first && start >= first && start + size <= first + allocations[i].size) return 1;
    }
    return 0;
}

int hipMalloc(void **pointer, size_t size) {
    ENTER();
    for (int i = 0; i < MAX_ALLOCATIONS; i++) {
        if (allocations[i].start) continue;
        if (posix_memalign(pointer, 256, size)) break;
        allocations[i].start = memset(*pointer, 0xcd, size);
        allocations[i].size = size;
        return SUCCESS;
    }
    return OUT_OF_MEMORY;
}

/* The two releases do their work even when told to fail, so that a leak means that nobody asked. */
int hipFree(void *pointer) {
    for (int i = 0; i < MAX_ALLOCATIONS; i++) {
        if (allocations[i].start != pointer) continue;
        free(pointer);
        allocations[i].start = NULL;
        return injection(__func__);
    }
    return INVALID_VALUE;
}

int hipMemcpy(void *destination, const void *source, size_t size, int kind) {
    ENTER();
    int valid = kind == HOST_TO_DEVICE ? on_device(destination, size) && !on_device(source, 1)
                                       : on_device(source, size) && !on_device(destination, 1);
    /* Stricter than HIP, whose copy would wait: a fault must have had its chance to be reported. */
    if (!valid || (kind != HOST_TO_DEVICE && kind != DEVICE_TO_HOST) || unsynchronized) return INVALID_VALUE;
    memcpy(destination, source, size);
    return SUCCESS;
}

/* Code objects. The image is not copied, so one that is freed too early shows. */

static const Elf64_Shdr *sections(void) { return (const void *)((const char *)loaded + loaded->e_shoff); }

static const Elf64_Shdr *section(unsigned type) {
    for (int i = 0; i < loaded->e_shnum; i++)
        if (sections()[i].sh_type == type) return &sections()[i];
    return NULL;
}

static const void *contents(const Elf64_Shdr *header) { return (const char *)loaded + header->sh_offset; }

int hipModuleLoadData(const void **module, const Elf64_Ehdr *image) {
    enum { AMDGPU_HSA = 64, MACHINE_MASK = 0xff };
    ENTER();
    if (memcmp(image->e_ident, ELFMAG, SELFMAG) || image->e_ident[EI_OSABI] != AMDGPU_HSA ||
        image->e_machine != EM_AMDGPU || image->e_type != ET_DYN)
        return INVALID_IMAGE;
    if ((int)(image->e_flags & MACHINE_MASK) != machine) return NO_BINARY;
    if (loaded) return OUT_OF_MEMORY;
    *module = loaded = image;
    return SUCCESS;
}

int hipModuleUnload(const void *module) {
    if (!loaded || module != loaded) return INVALID_HANDLE;
    loaded = NULL;
    return injection(__func__);
}

int hipModuleGetFunction(const void **function, const void *module, const char *name) {
    ENTER();
    if (!loaded || module != loaded) return INVALID_HANDLE;
    const Elf64_Shdr *table = section(SHT_DYNSYM);
    const Elf64_Sym *symbols = contents(table);
    const char *names = contents(&sections()[table->sh_link]);
    char descriptor[256];
    snprintf(descriptor, sizeof descriptor, "%s.kd", name);
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        if (strcmp(names + symbols[i].st_name, descriptor)) continue;
        *function = &symbols[i];
        return SUCCESS;
    }
    return NOT_FOUND;
}

/* Launches. */

/* The value after the next `key` in the MessagePack metadata, or NULL. An argument's keys are sorted. */
static const char *after(const char *from, const char *key) {
    const char *end = (const char *)contents(section(SHT_NOTE)) + section(SHT_NOTE)->sh_size;
    const char *found = memmem(from, end - from, key, strlen(key));
    return found ? found + strlen(key) : NULL;
}

static int starts_with(const char *packed_string, const char *prefix) {
    return !strncmp(packed_string + 1, prefix, strlen(prefix));
}

/* Traces the grid and then each argument: `buffer`, or as many bytes as the metadata gives its slot. */
int hipModuleLaunchKernel(const void *function, unsigned groups, unsigned groups_y, unsigned groups_z,
                          unsigned lanes, unsigned lanes_y, unsigned lanes_z, unsigned shared, void *stream,
                          void **parameters, void **extra) {
    ENTER();
    if (!loaded || !function || stream) return INVALID_HANDLE;
    if (!groups || !lanes || lanes > 1024 || groups_y * groups_z * lanes_y * lanes_z != 1 || shared)
        return INVALID_CONFIGURATION;
    if (extra) return INVALID_VALUE;
    fprintf(trace, "%u %u", groups, lanes);
    const char *at = contents(section(SHT_NOTE));
    while ((at = after(at, "\xa5.size"))) {
        int size = *at; /* below 128, an integer is its own encoding */
        at = after(at, "\xab.value_kind");
        if (starts_with(at, "hidden_")) continue;
        if (!parameters) return INVALID_VALUE;
        const unsigned char *value = *parameters++;
        fputc(' ', trace);
        if (starts_with(at, "global_buffer")) {
            uint32_t *buffer = *(uint32_t *const *)value;
            if (!on_device((char *)buffer, 4) || (uintptr_t)buffer % 256) return ILLEGAL_ADDRESS;
            ++*buffer;
            fputs("buffer", trace);
        } else {
            for (int i = 0; i < size; i++) fprintf(trace, "%02x", value[i]);
        }
    }
    fputc('\n', trace);
    unsynchronized = 1;
    return SUCCESS;
}

int hipDeviceSynchronize(void) {
    unsynchronized = 0;
    ENTER();
    return SUCCESS;
}
