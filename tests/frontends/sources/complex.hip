// BUILD: -O0
// BUILD: -O2
#include "hip.h"

struct Complex {
  float re, im;
};

__device__ __attribute__((noinline)) Complex times(Complex a, Complex b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

extern "C" __global__ void rotate(const Complex *x, Complex *out, Complex by) {
  out[GLOBAL(x)] = times(x[GLOBAL(x)], by);
}
