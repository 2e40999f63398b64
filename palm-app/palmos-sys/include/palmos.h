/* The part of Palm OS that the game uses. Palm's SDK may not be passed on, so this states the same
   facts for itself; with PALM_SDK set, the tests of tools/palm-sdk compare the two. */

#include "types.h"

#include "constants.h"

#include "calls.h"
