#include "io/system/posix/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_import(const char *file_name, const struct import *imports, size_t count)
{
    void *library = dlopen(file_name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return false;
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, imports[i].name);
        if (!function) return false;
        memcpy(imports[i].pointer, &function, sizeof function);
    }
    return true;
}
