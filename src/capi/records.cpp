#include "capi/records.hpp"

#include "capi/hosted_world.hpp"
#include "capi/payloads.hpp"

namespace stance::capi {
namespace {

constexpr stance_record_kind kind_of(Record::Type type) { return 1U << static_cast<unsigned>(type); }
static_assert(kind_of(Record::Type::enter) == STANCE_ENTER && kind_of(Record::Type::say) == STANCE_SAY &&
              kind_of(Record::Type::remove) == STANCE_REMOVE);

// Each has an observer of its own, with which a crowd still ticks in batches.
constexpr stance_record_kind cheap_kinds = STANCE_CHANGE | STANCE_SPAWN | STANCE_REMOVE;

std::string_view name_in(const Record& record, HostedWorld& world) {
  if (record.type == Record::Type::remove) return world.runtime.agents.agent(record.agent).program->name;
  return record.name.empty() ? record.state : record.name;
}

}  // namespace

const stance_record* OwnedRecord::view() {
  record.value_count = detail::size_of(values);
  record.values = values.data();
  record.text = text.c_str();
  return &record;
}

void OwnedRecord::set_message(const Message& message, HostedWorld& world) {
  record.name = world.texts.keep(detail::to_text(message.events()));
  record.other = message.sender().number;
  append_values(message.payload(), {record.agent}, world, values);
}

void RecordQueue::keep(stance_record_kind kinds, HostedWorld& world) {
  for (const ObserverId observer : observers_) world.world.forget(observer);
  observers_.clear();
  const auto observer_of = [&](stance_record_kind wanted) {
    return [this, wanted, &world](const Record& record) {
      if ((kind_of(record.type) & wanted) != 0) add(record, kind_of(record.type), world);
    };
  };
  if ((kinds & ~cheap_kinds) != 0) observers_.push_back(world.world.observe(observer_of(kinds & ~cheap_kinds)));
  if ((kinds & STANCE_CHANGE) != 0) observers_.push_back(world.world.on_change(observer_of(STANCE_CHANGE)));
  if ((kinds & STANCE_SPAWN) != 0) observers_.push_back(world.world.on_spawn(observer_of(STANCE_SPAWN)));
  if ((kinds & STANCE_REMOVE) != 0) observers_.push_back(world.world.on_remove(observer_of(STANCE_REMOVE)));
}

void RecordQueue::add(const Record& record, stance_record_kind kind, HostedWorld& world) {
  if (unread_.size() >= capacity_) {
    if (!std::exchange(has_overflowed_, true))
      world.call->warn("records are being dropped, because " + detail::with_commas(capacity_) +
                       " are unread; read them every frame, or raise max_records");
    return;
  }
  has_overflowed_ = false;
  OwnedRecord& kept = unread_.emplace_back();
  kept.record.tick = record.tick;
  kept.record.kind = kind;
  kept.record.agent = record.agent.number;
  kept.record.other = record.by.number;
  kept.record.name = world.texts.keep(name_in(record, world));
  kept.text = kind == STANCE_CHANGE ? record.previous : record.text;
  for (const Value& argument : record.args) kept.values.push_back(to_c(argument, world.texts));
  if (kind == STANCE_RECEIVE) kept.set_message(*record.message, world);
}

const stance_record* RecordQueue::next() {
  if (unread_.empty()) return nullptr;
  current_ = std::move(unread_.front());
  unread_.pop_front();
  return current_.view();
}

extern "C" {

stance_result stance_world_keep_records(stance_world world, stance_record_kind kinds) {
  return Call{__func__}.on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    if (kinds < STANCE_UPDATE) {
      hosted.records.keep(kinds, hosted);
    } else {
      call.fail(STANCE_ERROR_ARGUMENT, "only the kinds from STANCE_ENTER to STANCE_REMOVE can be kept");
    }
  });
}

stance_result stance_world_next_record(stance_world world, const stance_record** record) {
  return Call{__func__}.output(record, "record").on(world, Access::change, [&](Call&, HostedWorld& hosted) {
    *record = hosted.records.next();
  });
}
}

}  // namespace stance::capi
