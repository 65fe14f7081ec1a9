// The name of the open world. It is apart from `world`, because a new name must not restart the world.
import { signal } from "@preact/signals";

export const title = signal("");
