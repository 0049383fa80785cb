#include "io/system/language.h"

struct language_name system_language(void)
{
    return (struct language_name){""};
}
