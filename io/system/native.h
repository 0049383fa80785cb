/* Defines the types and constants that differ between systems. All else differs behind a call. */
#ifndef IO_SYSTEM_NATIVE_H
#define IO_SYSTEM_NATIVE_H

#ifdef _WIN32
#include "io/system/windows/native.h"
#else
#include "io/system/posix/native.h"
#endif

#endif
