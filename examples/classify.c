// Classifies two images with the small ResNet. docs/objects.md shows how to build it.

#include <stdio.h>
#include <stdlib.h>

#include "resnet.h"

enum { IMAGES = 2, CHANNELS = 3, SIDE = 32 };

static float pixels[IMAGES][CHANNELS][SIDE][SIDE];

// The numbers of a .npy file are its last bytes.
static bool read_pixels(const char *name) {
  FILE *file = fopen(name, "rb");
  if (!file)
    return false;
  bool is_read = fseek(file, -(long)sizeof pixels, SEEK_END) == 0 &&
                 fread(pixels, sizeof pixels, 1, file) == 1;
  fclose(file);
  return is_read;
}

int main(int argc, char **argv) {
  if (argc != 2 || !read_pixels(argv[1])) {
    fprintf(stderr, "usage: classify IMAGES.npy, with 2x3x32x32 numbers of type float32\n");
    return 1;
  }

  pyopt_memref_4d_f32 images = {
      .aligned = &pixels[0][0][0][0],
      .sizes = {IMAGES, CHANNELS, SIDE, SIDE},
      .strides = {CHANNELS * SIDE * SIDE, SIDE * SIDE, SIDE, 1},
  };
  pyopt_memref_2d_f32 scores;
  _mlir_ciface_main(&scores, &images);

  for (int image = 0; image < IMAGES; image++) {
    const float *row = scores.aligned + image * scores.strides[0];
    int best = 0;
    for (int label = 1; label < scores.sizes[1]; label++)
      if (row[label] > row[best])
        best = label;
    printf("image %d: class %d, score %.2f\n", image, best, row[best]);
  }
  free(scores.allocated);
  return 0;
}
