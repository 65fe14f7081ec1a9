/* Lets the studio look into a world of the C API. Only a library that was built with stance::debug has this. */
#ifndef STANCE_DEBUG_H
#define STANCE_DEBUG_H

#include "stance/stance.h"

/* NOLINTBEGIN(modernize-*): this is C */
#ifdef __cplusplus
extern "C" {
#endif

/** The members are those of DebugOptions in <stance/debug.hpp>. */
typedef struct stance_debug_options {
  uint32_t size;      /**< sizeof(stance_debug_options) */
  int32_t port;       /**< By default, a free one. */
  const char* sheets; /**< The folder or the file of the sheets, which the page can then edit and save. */
  const char* title;
  const char* host; /**< "127.0.0.1" by default. */
  const char* page; /**< The folder of the studio's page. */
} stance_debug_options;

/** Starts a server for this world, in place of any earlier one, and gives the lasting address to open in a browser. */
STANCE_API stance_result stance_debug_start(stance_world world, const stance_debug_options* options,
                                            const char** address);
/** Call it before each step. While the page has paused the game, `may_step` is false. With no server, it is true.
 * The page may reload or spawn, so no column is valid afterwards. */
STANCE_API stance_result stance_debug_poll(stance_world world, bool* may_step);
/** Destroying the world does this too. */
STANCE_API stance_result stance_debug_stop(stance_world world);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
