/** @file Bringing in progress that CNA saved. */
#ifndef PLAYLOG_CNA_H
#define PLAYLOG_CNA_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
