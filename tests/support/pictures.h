/* Writes pictures, and looks at them. */
#ifndef TESTS_SUPPORT_PICTURES_H
#define TESTS_SUPPORT_PICTURES_H

#include "tests/support/shipped.h"

#define RED 0xff0000
#define BLUE 0x0000ff

/* Writes the file that put_jpeg makes. */
void write_jpeg(const char *path, uint32_t width, uint32_t height, uint32_t left);

/* Writes a PNG of random pixels, which does not compress. */
void write_noise(const char *path, uint32_t width, uint32_t height);

/* Asserts that a file is a PNG of this size, with the two halves that put_jpeg paints. */
void expect_halves(struct span png, uint32_t width, uint32_t height, uint32_t left);

#endif
