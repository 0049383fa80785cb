/*
 * The linker sends the library's calls of a few functions to the simulator, so that the library
 * needs no code for it. fuzz/meson.build lists them.
 */
#ifndef FUZZ_SIMULATOR_WORLD_WRAP_H
#define FUZZ_SIMULATOR_WORLD_WRAP_H

/* Declares simulated_NAME, which the library then calls, and real_NAME, with the type of NAME. */
#define WRAP(name)                                                     \
    extern __typeof__(name) simulated_##name __asm__("__wrap_" #name); \
    extern __typeof__(name) real_##name __asm__("__real_" #name)

#endif
