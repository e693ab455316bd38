// Calls the functions of objects.mlir. It is both C and C++.

#include <stdio.h>
#include <stdlib.h>

#include "model.h"
#include "other.h"

#ifdef __cplusplus
extern "C"
#endif
int32_t supplied(int32_t x) { return x + 1; }

int main(int argc, char **argv) {
  float numbers[] = {1, 2, 3};
  pyopt_memref_1d_f32 x = {NULL, numbers, 0, {3}, {1}}, y;

  _mlir_ciface_main(&y, &x, 7);
  printf("main: %g %g, from %g\n", y.aligned[0], y.aligned[2], numbers[0]);
  free(y.allocated);

  _mlir_ciface_other_main(&y, &x, 8);
  printf("other: %g\n", y.aligned[0]);
  free(y.allocated);

  pyopt_results_several several;
  _mlir_ciface_several(&several, &x, -2);
  pyopt_memref_1d_f32 *any = (pyopt_memref_1d_f32 *)several.result3.descriptor;
  printf("several: %d %g %d %g %d\n", several.result0, several.result1.aligned[1], several.result2,
         any->aligned[2], (int)several.result3.rank);
  free(several.result1.allocated);
  free(any->allocated);
  free(any);

  pyopt_memref_1d_i32 table;
  _mlir_ciface_table(&table);
  printf("table: %d %d\n", table.aligned[299], table.allocated == NULL);

  int first = _mlir_ciface_write(299), second = _mlir_ciface_write(299);
  printf("write: %d %d, other: %d\n", first, second, _mlir_ciface_other_write(299));

  if (argc > 1) {
    x.sizes[0] = 0;
    _mlir_ciface_main(&y, &x, 7);
  }
  return 0;
}
