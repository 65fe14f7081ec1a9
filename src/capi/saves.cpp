// Snapshots, saves and hashes.
#include "capi/hosted_world.hpp"

namespace stance::capi {
namespace {

// Its charts call the callbacks of the world that took it, so no other world may have it.
struct HostedSnapshot {
  stance_world world = nullptr;
  Snapshot snapshot;
};

std::shared_ptr<HostedSnapshot> find_snapshot(Call& call, stance_world world, stance_snapshot handle) {
  std::shared_ptr<HostedSnapshot> found = call.find<HostedSnapshot>(handle, "snapshot");
  if (found == nullptr || found->world == world) return found;
  call.fail(STANCE_ERROR_ARGUMENT, "this snapshot belongs to another world; use a save to copy a world");
  return nullptr;
}

void restore_save(const Save& save, stance_sheets sheets, HostedWorld& hosted, const char** changes) {
  Call& call = *hosted.call;
  // The unread records are dropped first, since a restore into edited sheets may make new ones.
  const auto restore = [&](const auto&... draft) {
    std::deque<OwnedRecord> unread = hosted.records.exchange_unread({});
    if (const Result<Changes> changed = hosted.world.restore(save, draft...); call.accept(changed)) {
      give_changes(*changed, hosted.outputs.restore_changes, changes);
    } else {
      hosted.records.exchange_unread(std::move(unread));
    }
  };
  if (sheets == nullptr) {
    if (hosted.require_sheets()) restore();
  } else if (const auto draft = call.find<const Draft>(sheets, "sheets")) {
    const Result<Draft> bound =
        hosted.bindings.attach(*draft, hosted.has_sheets() ? Severity::warning : Severity::error);
    if (call.accept(bound)) restore(*bound);
  }
}

}  // namespace

extern "C" {

stance_result stance_snapshot_create(stance_world world, stance_snapshot* snapshot) {
  return Call{__func__}.output(snapshot, "snapshot").on(world, Access::exclusive, [&](Call&, HostedWorld& hosted) {
    const auto created = std::make_shared<HostedSnapshot>();
    created->world = world;
    hosted.world.snapshot(created->snapshot);
    make_handle(created, *snapshot);
  });
}

stance_result stance_snapshot_take(stance_world world, stance_snapshot snapshot) {
  return Call{__func__}.on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    if (const auto found = find_snapshot(call, world, snapshot)) hosted.world.snapshot(found->snapshot);
  });
}

stance_result stance_snapshot_restore(stance_world world, stance_snapshot snapshot) {
  return Call{__func__}.on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    const auto found = find_snapshot(call, world, snapshot);
    if (found == nullptr) return;
    hosted.records.exchange_unread({});  // Their ids may be given out again, to other agents.
    hosted.world.restore(found->snapshot);
  });
}

stance_result stance_snapshot_destroy(stance_snapshot snapshot) {
  return Call{__func__}.run([&](Call& call) { call.destroy<HostedSnapshot>(snapshot, "snapshot"); });
}

stance_result stance_world_save(stance_world world, const void** bytes, size_t* size) {
  return Call{__func__}
      .output(bytes, "bytes")
      .output(size, "size")
      .on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
        Result<Save> save = hosted.world.save();
        if (!call.accept(save)) return;
        const std::string& saved = hosted.outputs.save.emplace(*std::move(save)).bytes();
        *bytes = saved.data();
        *size = saved.size();
      });
}

stance_result stance_world_restore(stance_world world, const void* bytes, size_t size, stance_sheets sheets,
                                   const char** changes) {
  return Call{__func__}
      .optional_output(changes)
      .present(bytes != nullptr || size == 0, "bytes")
      .on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
        std::string copy(size, '\0');
        if (size > 0) std::memcpy(copy.data(), bytes, size);
        const Result<Save> save = Save::from_bytes(std::move(copy));
        if (call.accept(save)) restore_save(*save, sheets, hosted, changes);
      });
}

stance_result stance_world_hash(stance_world world, uint64_t* hash) {
  return Call{__func__}.output(hash, "hash").on(world, Access::exclusive, [&](Call&, HostedWorld& hosted) {
    *hash = hosted.world.hash();
  });
}
}

}  // namespace stance::capi
