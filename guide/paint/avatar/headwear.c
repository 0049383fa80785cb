/* Headwear and glasses. */
#include "guide/paint/avatar/art.h"

/* clang-format off */
static const struct layer below_hat = FILL_BOTH(0, "M0 28 L25 28 C27 38 37 40 50 62 L50 101 L0 101");

#define SCARF_OPENING "M0 29.5 C10 32 21.6 38 22 52 C22 64 12 73.5 0 73.5"

const struct headwear headwear_art[HEADWEAR_COUNT] = {
    [HEADWEAR_BEANIE] = {.hair_room = &below_hat, .art.in_front = LAYERS(
        FILL(HAT_TRIM, "O0 7.6 5 4.8"),
        FILL_BOTH(HAT, "M0 10 C16 10 26 19 26.6 34 L0 34"),
        STROKE_BOTH(HAT_SHADE, 1, "M4 14 Q6.4 19 6.6 25 M12 16 Q17 21 17.6 27"),
        ROUNDED_BOTH(HAT_SHADE, 4, "M0 28 Q14 28 26 32 L26.4 37.4 Q14 33.6 0 33.6"),
        STROKE_BOTH(HAT, 1.1F, "M0 28.4 L0 33.2 M5.6 28.6 L5.6 33.4 M11.2 29.1 L11.2 33.9 M16.8 30 L16.8 34.8 "
                               "M22.4 31.4 L22.4 36.2"))},
    [HEADWEAR_CAP] = {.hair_room = &below_hat, .art.in_front = LAYERS(
        FILL(HAT_SHADE, "O0 11.4 3 2"),
        FILL_BOTH(HAT, "M0 11.5 C17 11.5 27 21 26.6 37 L0 32"),
        FILL_BOTH(HAT_TRIM, "M0 13.4 C8 13.4 14 20 14.6 31 L0 30"),
        ROUNDED_BOTH(HAT, 1, "M0 18 Q0.8 21.2 3.6 22 Q0.8 22.8 0 26"),
        ROUNDED_BOTH(HAT_SHADE, 2, "M0 29.4 C12 29.4 24 31.4 29.4 39 C20 37 12 35.6 0 35.6"))},
    [HEADWEAR_HAT] = {.hair_room = &below_hat, .art.in_front = LAYERS(
        FILL(HAT_SHADE, "O0 30.6 39 6.8"),
        FILL_BOTH(HAT, "M0 10.4 C5 10.4 8 7.4 13 8 C20 9 22 20 23 30 Q12 33.6 0 33.6"),
        FILL_BOTH(HAT_TRIM, "M0 28 Q12 28 22.3 24.4 L23 30 Q12 33.6 0 33.6"),
        STROKE(GLINT, 1.6F, "M-16.6 19 Q-16 14 -13 12.6"))},
    [HEADWEAR_HEADPHONES] = {.art.in_front = LAYERS(
        STROKE_BOTH(HAT, 3.8F, "M0 13 C19 13 30 26 29.4 48"),
        STROKE_BOTH(HAT_SHADE, 5, "M0 13.2 Q7 13.2 12 15.4"),
        ROUNDED_BOTH(HAT, 6, "M28 47 Q32.6 47.6 32.6 52.6 Q32.6 57.6 28 58.2"),
        STROKE_BOTH(DARK, 4.6F, "M25.6 45.6 L25.6 59.6"),
        STROKE_BOTH(HAT_TRIM, 1.3F, "M32 50 L32 55.2"))},
    [HEADWEAR_HEADSCARF] = {.covers_ears = true, .art.in_front = LAYERS(
        FILL_BOTH(HAT, "M0 13 C20 13 30 28 30 48 C30 60 28 68 24 76 C28 80 28 84 25 87 C18 94 8 96 0 96 "
                       "L0 73.5 C12 73.5 22 64 22 52 C21.6 38 10 32 0 29.5"),
        FILL_BOTH(HAT_TRIM, "M0 29 C8 31 14 34 18.4 39.6 Q10 35.4 0 35.4"),
        STROKE_BOTH(HAT_SHADE, 1.6F, SCARF_OPENING),
        STROKE(HAT_SHADE, 1.4F, "M23 72 C15 82 0 84 -12 81 M21 83 C12 90 -2 91 -14 88"),
        STROKE(GLINT, 1.7F, "M-22 31 Q-18 21 -9 18.4"))},
    [HEADWEAR_TURBAN] = {.hair_room = &below_hat, .art.in_front = LAYERS(
        FILL_BOTH(HAT_SHADE, "M0 7 C14 7 28 16 29.4 32 C30 40 28 46 25 49 C21 40 10 32 0 29"),
        FILL(HAT, "M-25 49 C-28 46 -30 40 -29.4 32 C-20 20 -4 12 11 9 C18 11.4 23 16 26 21 C4 24 -17 34 -25 49"),
        STROKE(HAT_SHADE, 1.1F, "M-27.4 39.6 C-18 27 0 18.6 19 14.6"),
        STROKE(HAT, 1.1F, "M10 28 Q21 32 27.4 40 M-21 19.4 Q-14 12.6 -4 10.6"))},
    [HEADWEAR_FLOWER] = {.art.in_front = LAYERS(
        FILL(LEAF, "M-17 24 C-15 17 -9 16 -5 17 C-6 22 -11 26 -17 24 M-24 32 C-22 37 -25 42 -29 43 "
                   "C-31 39 -29 33 -24 32"),
        FILL(HAT, "O-21 22.4 4 4 O-15.8 26.2 4 4 O-17.8 32.2 4 4 O-24.2 32.2 4 4 O-26.2 26.2 4 4"),
        FILL(HAT_SHADE, "O-21 27.8 4.2 4.2"),
        FILL(GOLD, "O-21 27.8 2.7 2.7"))},
    [HEADWEAR_EARS] = {.art.in_front = LAYERS(
        STROKE_BOTH(HAT_SHADE, 2.8F, "M0 19 C13 19 23 26 26 39"),
        ROUNDED_BOTH(HAT, 3, "M9.6 19 Q15 10 24.6 7.4 Q27.6 17 23.6 27.4 Q18 21 9.6 19"),
        ROUNDED_BOTH(TONGUE, 1.4F, "M15.4 18.4 Q18.4 14 22.6 12.4 Q23.6 17 22.2 22 Q19.4 19.6 15.4 18.4"))},
    [HEADWEAR_CROWN] = {.art.in_front = LAYERS(
        ROUNDED_BOTH(GOLD, 1.8F, "M0 6.6 L7.4 16 L16.4 9.6 L14.6 24.4 Q7 22.4 0 22.4"),
        FILL_BOTH(GOLD, "O0 5.6 2.1 2.1 O16.6 8.8 2 2"),
        STROKE_BOTH(SHADOW, 2.2F, "M0 22.2 Q7 22.2 14.4 24.2"),
        FILL_BOTH(HAT, "O0 16.6 2.2 2.6 O10.8 18.8 1.4 1.5"))},
};

#define BRIDGE "M0 49 Q1.8 49 3.2 50"
#define ARM "M18.6 49.6 L24.4 48.4"
#define ROUND_LENS "O11 51.2 7.6 7.3"
#define SQUARE_LENS "M6 45.4 L16.4 45.4 Q19.2 45.4 19 48.2 L18.6 53.6 Q18.3 57 15 57 L7.4 57 " \
                    "Q4 57 3.6 53.6 L3.2 48.2 Q3 45.4 6 45.4"
#define CAT_LENS "M3.4 49.6 C4 45 13 45.4 20.6 44 C20.6 52 17 57 11 57 C6 57 3.2 54 3.4 49.6"
#define LENS_GLINTS STROKE(GLINT, 1.4F, "M-15.6 52 L-12 47.8 M-13.2 53.6 L-11.6 51.8 M6.6 52 L10.2 47.8 " \
                                        "M9 53.6 L10.6 51.8")

const struct layer *const glasses_art[GLASSES_COUNT] = {
    [GLASSES_ROUND] = LAYERS(
        STROKE_BOTH(RIM, 1.4F, ROUND_LENS " " BRIDGE " " ARM)),
    [GLASSES_SQUARE] = LAYERS(
        STROKE_BOTH(RIM, 1.8F, SQUARE_LENS " " BRIDGE " M19 48 L24.4 47.4")),
    [GLASSES_CAT_EYE] = LAYERS(
        STROKE_BOTH(RIM, 1.5F, CAT_LENS " " BRIDGE " M20.4 47.4 L24.4 47.4"),
        ROUNDED_BOTH(RIM, 1.2F, "M13 45 L21.8 43.2 L20.2 48.6 Q18.6 45.6 13 45")),
    [GLASSES_BROWLINE] = LAYERS(
        STROKE_BOTH(GOLD, 0.8F, "M3.5 48 C3 55 6 57.2 11 57.2 C16 57.2 19 55 18.8 48 " BRIDGE),
        STROKE_BOTH(RIM, 2.1F, "M3.6 48.2 Q3.8 45.6 7 45.6 L16 45.6 Q18.6 45.6 19 47.4 L24.2 47.4")),
    [GLASSES_SHADES] = LAYERS(
        FILL_BOTH(DARK, SQUARE_LENS),
        STROKE_BOTH(RIM, 1.8F, SQUARE_LENS " M0 47.6 L3 47.6 M19 47.4 L24.4 47"),
        LENS_GLINTS),
    [GLASSES_TINTED] = LAYERS(
        FILL_BOTH(TINT, ROUND_LENS),
        STROKE_BOTH(GOLD, 1, ROUND_LENS " " BRIDGE " " ARM),
        LENS_GLINTS),
    [GLASSES_VISOR] = LAYERS(
        ROUNDED_BOTH(RIM, 2.4F, "M0 45.6 L24 45.6 C24.4 53 20 56.4 13 56.4 C6 56.4 4 53 0 53"),
        FILL_BOTH(SHADOW, "M0 50.4 L23.4 50.4 C22 55 18 56.4 13 56.4 C6 56.4 4 53 0 53"),
        STROKE(LIGHT, 1.2F, "M-19 47.6 L-4 47.6 M-0.6 47.6 L2 47.6")),
    [GLASSES_MONOCLE] = LAYERS(
        FILL(GLINT, "O11 51.2 6.8 6.8"),
        STROKE(GOLD, 0.7F, "M16.6 55.4 C21 62 17 72 22.6 82"),
        STROKE(RIM, 1.5F, "O11 51.2 6.8 6.8")),
    [GLASSES_PATCH] = LAYERS(
        STROKE(RIM, 1.4F, "M24.2 50.6 Q4 45 -17 33"),
        ROUNDED(RIM, 2, "M5.4 46 L16.4 48.6 C17 59 3.4 58.6 5.4 46"),
        STROKE(GLINT, 1, "M7.4 49 Q7.4 52 9 53.6")),
};
/* clang-format on */
