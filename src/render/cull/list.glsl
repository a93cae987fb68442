// Descriptor set 1, which a DrawList fills.
#include "render/scene/scene.glsl"

// Only compute shaders may write.
#ifdef WRITES_LIST
#define LIST_BUFFER buffer
#else
#define LIST_BUFFER readonly buffer
#endif

layout(set = 1, binding = 0) uniform ViewBlock { ListView view; };
layout(set = 1, binding = 1) readonly buffer Candidates { Candidate candidates[]; };
layout(set = 1, binding = 2) readonly buffer Pyramid { float pyramid[]; };
layout(set = 1, binding = 3) LIST_BUFFER State { ListState state; };
layout(set = 1, binding = 4) LIST_BUFFER Items { uvec2 items[]; };  // A sort key and an instance.
layout(set = 1, binding = 5) LIST_BUFFER Visible { VisibleCluster visible[]; };
layout(set = 1, binding = 6) LIST_BUFFER Commands { DrawCommand commands[]; };

bool list_has(uint flag) { return (view.flags & flag) != 0u; }
