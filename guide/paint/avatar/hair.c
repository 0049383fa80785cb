/* Hair and facial hair. */
#include "guide/paint/avatar/art.h"

/* clang-format off */
#define TO_RIGHT_TEMPLE "25 51 C23 49 22.5 44 22 40 "
#define FROM_LEFT_TEMPLE "-22 40 C-22.5 44 -23 49 -25 51"
#define COMBED_BACK "M0 15 C17 15 28 26 26.2 44 L25 50 C23.6 47 22.8 43 22 39.5 C14 38 4 34 0 27.5"
#define HAIRLINE "M0 14 C17 14 28 26 26.2 44 L25 50 C23.4 47 22.4 43 22 40 C20 32 11 29 0 29"

const struct two_sided hair_art[HAIR_COUNT] = {
    [HAIR_CROPPED] = {.in_front = LAYERS(
        FILL_BOTH(HAIR, "M0 15.5 C17 15.5 27 26 25.8 44 L24.8 50 C23.2 48 22.5 44 22.3 41 "
                        "C22 38 19.5 37 19 33.5 C18.5 30.5 16 29.5 13 29.5 L0 29.5"),
        STROKE(HAIR_LIGHT, 1.8F, "M-16 24 Q-11 20 -4 19.5"))},
    [HAIR_PARTED] = {.in_front = LAYERS(
        FILL(HAIR, "M-25 51 C-29 43 -30 29 -24 21 C-19 13 -8 10 2 11 C10 11.5 15 14 17.5 18 "
                   "C28 19 30 37 " TO_RIGHT_TEMPLE "C19 38 15.5 34 14 29 C8 36 -8 40 " FROM_LEFT_TEMPLE),
        FILL(HAIR_SHADE, "M14 29 C16.5 25 17.5 21 17.5 18 C21 24 19 30 22 40 C19 38 15.5 34 14 29"),
        STROKE(HAIR_LIGHT, 1.8F, "M-20 26 C-15 19 -7 16 2 16 M-12 28 C-7 24 0 22 7 22"))},
    [HAIR_QUIFF] = {.in_front = LAYERS(
        FILL(HAIR_SHADE, "M-25 51 C-27.5 44 -28 33 -24 25 L20 19 C29 24 28 40 " TO_RIGHT_TEMPLE
                         "C19.5 38 18 35 17.5 29.5 C8 34 -8 34.5 -18.5 31 C-19 35 -20 38 " FROM_LEFT_TEMPLE),
        ROUNDED(HAIR, 1, "M-18.5 30.6 C-27 27 -29 18 -26 10.5 C-19 15 -11 7 3 8 C16 9 24 17 21.5 24.5 "
                         "C18.5 33 -6 35.5 -18.5 30.6"),
        STROKE(HAIR_LIGHT, 1.8F, "M-20 18.5 C-12 19 -7 13 3 13.5 M-14 25 C-5 25.5 1 19.5 11 20.5"))},
    [HAIR_SPIKY] = {.in_front = LAYERS(
        ROUNDED(HAIR, 1.4F, "M-25 50 Q-27 44 -27 39 Q-30 38 -32 34 Q-28 33 -26.5 30 Q-29.5 26 -29 20 "
                            "Q-24 22 -20 20 Q-20 14 -16 9.5 Q-13 14 -8 14.5 Q-5 8 2 6 Q2 11 5 14 "
                            "Q11 9.5 18 10.5 Q16 15 17.5 19 Q23 17 29 20 Q26 23 26 27.5 Q30 29 32 33.5 "
                            "Q28.5 35 27 38.5 Q27 44 25 50 Q23 45 22.5 39 Q19 37 17 32.5 Q15.5 36 12 37.5 "
                            "Q11 33 8 30.5 Q5 37 -2 38.5 Q-1 34 -3 30.5 Q-7 36 -14 37 Q-13 34 -14 31.5 "
                            "Q-17 37 -22.5 39 Q-23 45 -25 50"),
        STROKE(HAIR_LIGHT, 1.7F, "M-14 17 Q-14 21 -16 25 M-2 14 Q-5 18 -6 23 M11 16 Q7 19 5 23"))},
    [HAIR_CURLY] = {.in_front = LAYERS(
        FILL_BOTH(HAIR, "M0 16 L20 20 L27 38 L25 50 L22 40 L16 31 L0 29 O0 15 7.5 7 O11 16 7.5 7.2 "
                        "O20 22 7.2 7 O25 31 6 6.4 O25 39.5 4.2 5 O16 30 6.2 6.2 O5.5 29 6.8 6.4"),
        STROKE(HAIR_LIGHT, 1.5F, "M-15 16 Q-13 12.5 -9 13.5 M-23.5 24 Q-23 19.5 -19 19.5 M-3 14 Q0 11 3 13.5 "
                                 "M-9.5 26 Q-7.5 22.5 -3.5 23.5 M9 16.5 Q12 13.5 15 16.5 M4 25 Q7 22 10 24.5 "
                                 "M17 26 Q20 23.5 22.5 26.5 M-20 31 Q-19.5 27.5 -16 27"))},
    [HAIR_CREST] = {.in_front = LAYERS(
        ROUNDED(HAIR, 1.4F, "M-7.5 29 Q-11 22 -11.5 14 L-7 16 Q-7 10 -4 6.5 L-1 11 Q1 6 6 4 Q5.5 9 7 13 "
                            "L11.5 10 Q12 21 7.5 29 Q4 32 0 34 Q-4 32 -7.5 29"),
        FILL_BOTH(STUBBLE, "M8 20 C18 22 24.5 30 24.5 44 L24.5 48 C22 44 22 37 18 33 Q14 29.5 6 30"),
        STROKE(HAIR_LIGHT, 1.6F, "M-3.5 16 Q-4 21 -2.5 26 M3 13 Q3 19 2.5 23"))},
    [HAIR_AFRO] = {
        LAYERS(FILL_BOTH(HAIR, "O0 37 32 29 O0 12.5 10 9 O14 14.5 10 9.5 O24.5 22.5 9.5 9.5 O29 34.5 9 9.5 "
                               "O29 46.5 8.5 9 O24 56 7.5 7.5"),
               STROKE(HAIR_LIGHT, 1.6F, "M-19 13.5 Q-17 9.5 -12.5 9.5 M-29.5 23 Q-29 18.5 -25 17.5 "
                                        "M-4.5 9.5 Q-1 6.5 3 8.5 M-34 36 Q-34.5 32 -31.5 30")),
        LAYERS(FILL_BOTH(HAIR, HAIRLINE))},
    [HAIR_LOCS] = {
        LAYERS(STROKE_BOTH(HAIR_SHADE, 5.6F, "M20 40 Q23 60 20.5 75 M14 50 L15 73 M24 34 Q29 54 26 72"),
               STROKE_BOTH(HAIR, 5.6F, "M20 22 C31 30 33 48 31.5 66"),
               STROKE_BOTH(GOLD, 1.8F, "M29.6 59 L34 59.2")),
        LAYERS(STROKE_BOTH(HAIR, 6, "M2 17 C14 13 28 24 28 45 M2 20 C14 20 22 30 23 43 "
                                    "M2 23 C10 24 15 29 16.5 35.5 M1 22 Q7 27 8 32 M0 17 L0 27"),
               STROKE_BOTH(HAIR_SHADE, 0.9F, "M3 18.4 C15 17 25 27 25.6 43 M3 21.6 C12 22 18.4 29 19.8 37 "
                                             "M3 24 Q10 26 12 31"),
               STROKE(HAIR_LIGHT, 1.4F, "M-8 16 Q-15 16.5 -20 22"))},
    [HAIR_BUN] = {
        LAYERS(FILL(HAIR, "O0 12.5 10.5 9"),
               STROKE(HAIR_LIGHT, 1.6F, "M-6.5 10.5 Q-5 7 -1 6.5"),
               STROKE(CLOTH, 3, "M-7.5 16 Q0 13.2 7.5 16")),
        LAYERS(FILL_BOTH(HAIR, COMBED_BACK),
               STROKE(HAIR_LIGHT, 1.7F, "M-20 30 Q-16 22 -8 20"))},
    [HAIR_BOB] = {
        LAYERS(FILL_BOTH(HAIR_SHADE, "M0 20 L26 30 L30 66 Q28 74 18 74 L0 74")),
        LAYERS(FILL_BOTH(HAIR, "M0 12.5 C20 12.5 30 25 31 44 C31.4 52 33 58 32.5 64 C32 71 26 74.5 20 74 "
                               "C23.6 66 23.4 52 21.2 39.5 Q19 39 17.5 38.8 L16 33 L14.6 38.4 Q8 37.8 0 37.8"),
               STROKE(HAIR_LIGHT, 1.9F, "M-22 29 C-19 22 -13 18.5 -6 17.8 M-1 17.5 L2 17.6"))},
    [HAIR_LONG] = {
        LAYERS(FILL_BOTH(HAIR_SHADE, "M0 20 L26 30 L31 88 L0 88")),
        LAYERS(FILL_BOTH(HAIR, "M0 15 C3 12 8 12.5 12 13.5 C25 17 30 29 30.5 45 C31 60 34 72 33 84 "
                               "C32.4 91 27 95 21 96 C17 84 23.6 66 22.6 52 C22 40 8 38 0 25"),
               STROKE(HAIR_LIGHT, 1.8F, "M-24 34 C-22 25 -16 19.5 -9 18.4 M-27.4 66 Q-28.4 76 -27 84"),
               STROKE(HAIR_SHADE, 1, "M0 16 L0 25"))},
    [HAIR_WAVY] = {
        LAYERS(FILL_BOTH(HAIR, "M0 14 C20 14 30 24 31 37 C31.5 44 37 47 36.5 55 C36 61 34 63 37 69 "
                               "C41 79 33 88 22 88 L0 88"),
               FILL_BOTH(HAIR_SHADE, "M0 50 L24 50 C30 58 22 64 25.5 71 C28 77 24 83 18 86 L0 86"),
               STROKE_BOTH(HAIR_LIGHT, 1.5F, "M32.4 55 C32 61 29.6 63 32 69")),
        LAYERS(FILL(HAIR, "M-26 52 C-33 34 -26 11 -2 11.5 C4 11.5 8 13 10.5 15.5 C25 14 32 34 26 52 "
                          "C22.6 48 23 42 19.6 38 C16 34 12 33 9.5 27 C6 34 -2 35 -9 36 C-20 37.5 -21 46 -26 52"),
               STROKE(HAIR_LIGHT, 1.8F, "M-21 29 C-17 20 -9 17 -1 17 M-12 29.5 Q-5 28 0 24"))},
    [HAIR_PONYTAIL] = {
        LAYERS(FILL(HAIR, "M16 18 C22 7 38 10 39.5 27 C40.5 38 36 46 41 58 C42 62 40 68 34 72 "
                          "C35 64 27 60 27 48 L24 30"),
               FILL(HAIR_SHADE, "M23 22 C33 24 30 38 32 48 C33.4 56 38 62 34 72 C35 64 27 60 27 48"),
               STROKE(CLOTH, 4, "M18.6 17 Q23 18.6 25.6 23")),
        LAYERS(FILL(HAIR, "M-25 51 C-32 32 -22 13.5 0 13.5 C19 13.5 29 28 " TO_RIGHT_TEMPLE
                          "C12 40 -4 36 -10.5 28 C-12 33 -16 38 " FROM_LEFT_TEMPLE),
               STROKE(HAIR_LIGHT, 1.7F, "M-21 29 Q-19 23 -14 20.5 M-5 20 C2 18.6 10 20.6 15 25"))},
    [HAIR_PUFFS] = {
        LAYERS(FILL_BOTH(HAIR, "O26 20 9 9 O21 14 5.4 5.4 O29 13.4 5.4 5.4 O33.4 20 5.4 5.4 O30.4 27 5.4 5.4"),
               STROKE(HAIR_LIGHT, 1.5F, "M-33 16 Q-32 11.6 -27.6 11.6 M19 13 Q21 10.6 24 12"),
               STROKE_BOTH(CLOTH, 3.2F, "M17 18.8 Q22 21.4 24.6 27.4")),
        LAYERS(FILL_BOTH(HAIR, COMBED_BACK),
               STROKE(HAIR_LIGHT, 1.7F, "M-19 30 Q-15 22.6 -8 20.4"))},
};

#define BEARD "M0 59.6 C6 59.6 8 61 11 62 C17 63 22 58 22.8 48 L30 48 L30 82 L0 82"
#define AROUND_MOUTH FILL_BOTH(SKIN, "M0 61.6 L5 61.4 C10 61.4 9 70.4 0 70.6")
#define MOUSTACHE "M0 59.6 C3 58 8 59 9.4 63.4 C6 63.2 2.6 63 0 61.6"

const struct two_sided facial_hair_art[FACIAL_HAIR_COUNT] = {
    [FACIAL_HAIR_STUBBLE] = {.behind = LAYERS(FILL_BOTH(STUBBLE, BEARD))},
    [FACIAL_HAIR_SHORT] = {.behind = LAYERS(FILL_BOTH(HAIR, BEARD), AROUND_MOUTH)},
    [FACIAL_HAIR_FULL] = {
        LAYERS(UNCLIP,
               FILL_BOTH(HAIR, "M0 60 C6 60 8 60.6 11 60.6 C17 60.6 22 57 22.8 47 L25.2 47 C27 56 27.4 64 23 72 "
                               "C19 79 10 83.4 0 83.4"),
               AROUND_MOUTH,
               STROKE_BOTH(HAIR_LIGHT, 1.3F, "M17 68 Q16 72 13 75 M6 75 L5 78.4")),
        LAYERS(ROUNDED_BOTH(HAIR, 0.8F, MOUSTACHE))},
    [FACIAL_HAIR_GOATEE] = {.behind = LAYERS(
        FILL_BOTH(HAIR, "M0 59.4 C7 59 10.8 61 10.8 66 C10.8 73 7 79 0 79"), AROUND_MOUTH)},
    [FACIAL_HAIR_MOUSTACHE] = {.in_front = LAYERS(ROUNDED_BOTH(HAIR, 1, MOUSTACHE))},
    [FACIAL_HAIR_HANDLEBAR] = {.in_front = LAYERS(
        ROUNDED_BOTH(HAIR, 0.8F, "M0 59.8 C3 57.6 6 59.6 9 60.4 C11.4 61 13 59.8 13.4 57.8 "
                                 "C15 64.4 5 65 0 61.6"))},
    [FACIAL_HAIR_CHIN] = {.behind = LAYERS(
        FILL_BOTH(HAIR, "M0 69.4 Q2.4 69.4 2.4 71 Q5 71.6 7 70.4 C8.4 75 5 79 0 79"))},
    [FACIAL_HAIR_JAW] = {.behind = LAYERS(
        FILL_BOTH(HAIR, "M0 70.6 C12 70.6 21 62 22.6 48 L30 48 L30 82 L0 82"))},
    [FACIAL_HAIR_LONG] = {
        LAYERS(UNCLIP,
               FILL_BOTH(HAIR, "M0 60 C6 60 8 60.6 11 60.6 C17 60.6 22 57 22.8 47 L25.2 47 C28 60 26 70 20 79 "
                               "C15 87 7 91 0 97"),
               AROUND_MOUTH,
               STROKE_BOTH(HAIR_LIGHT, 1.3F, "M17 68 Q15.6 75 11 81 M5 76 Q5 82 2.6 87")),
        LAYERS(ROUNDED_BOTH(HAIR_SHADE, 0.8F, "M0 59.6 C4 57.6 11 59 12.6 67 C9 64 3 63.4 0 61.6"))},
};
/* clang-format on */
