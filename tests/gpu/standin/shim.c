/* Exports each of CALLS, and hands it to Python, which is already running in any process that loads this.
 * Every parameter of those functions is an integer or a pointer, so one signature receives them all. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int PyGILState_Ensure(void);
void PyGILState_Release(int);
int PyRun_SimpleString(const char *);

typedef uint64_t W;
int (*standin_handler)(const char *, const W *);

static int forward(const char *name, const W *arguments) {
    if (!standin_handler) {
        int state = PyGILState_Ensure();
        if (PyRun_SimpleString("import sys; sys.path.append('" ROOT "')\n"
                               "from tests.gpu.standin." VENDOR " import Library; Library().install()"))
            abort();
        PyGILState_Release(state);
    }
    return standin_handler(name, arguments);
}

#define X(name) \
    int name(W a, W b, W c, W d, W e, W f, W g, W h, W i, W j, W k) { \
        return forward(#name, (W[]){a, b, c, d, e, f, g, h, i, j, k}); \
    }
CALLS
#undef X

int cuDriverGetVersion(int *version) {
    *version = 13000;
    return 0;
}

/* How cuda-bindings finds every other function. */
int cuGetProcAddress_v2(const char *symbol, void **function, int version, W flags, int *found) {
    *function = NULL;
#define X(name) if (!strcmp(symbol, #name)) *function = name;
    CALLS X(cuDriverGetVersion)
    if (found) *found = !*function;
    return 0;
}
