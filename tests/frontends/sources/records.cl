// BUILD: -O2
#include "opencl.h"

typedef struct {
  int id;
  float score;
  double weight;
} Record;

kernel void records(global const Record *x, global Record *out, uint n) {
  uint i = GLOBAL_ID(x);
  if (i >= n) return;
  Record each = x[i];
  each.weight = each.score > 0 ? -each.weight : each.score;
  out[i] = each;
}
