// The merged path's bookkeeping. Compiles as C++ and as GLSL.
//
// The vertex buffer is a cache of placed clusters that is filled from the front. When what is missing no longer
// fits, a new epoch starts: the visible clusters are written again from the front, and all else is forgotten.
#ifndef SIGHTLINE_RENDER_MERGED_RECORDS_H
#define SIGHTLINE_RENDER_MERGED_RECORDS_H

#include "base/shared.h"

SHARED_BEGIN

// A workgroup of expand.comp takes this many clusters at a time.
SHARED_CONSTANT uint expand_batch = 8u;

struct MergedPass {
  uint number;  // Counts the frames.
  uint must_restart;
  uint vertex_capacity;  // And that of triangles.
  uint table_size;       // A power of two. At most half of it is used.
};

// Each frame reads one of two, and writes the other.
struct MergedUse {
  uint epoch;
  uint vertices;
  uint entries;
  uint missing_vertices;
  uint missing_entries;
};

// A slot of the hash table. It is empty unless it is of the current epoch.
struct MergedEntry {
  uint epoch;
  uint tag;
  uint cluster;
  uint first_vertex;
  uint instance_hash;  // Tells when the instance has moved, or its row has gone to another.
};

// For one place in the list of visible clusters.
struct MergedPlace {
  uint entry;         // What find.comp found, or no_index.
  uint first_vertex;  // Or, if it found nothing, the missing vertices before this cluster's.
  // The indices that were last made for this place.
  uint indexed_in_pass;
  uint indexed_vertex;
  uint indexed_triangle;
};

SHARED_END

#endif
