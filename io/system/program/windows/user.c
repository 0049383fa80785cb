#include "io/system/program/user.h"

#include "io/system.h"

const char *user_login_name(void)
{
    return environment_get("USERNAME");
}
