#include "broker.hpp"

#include <stdexcept>

namespace zones {
namespace {

constexpr const char* stream = "TOWN";
constexpr std::int64_t timeout_milliseconds = 120'000;

void check(natsStatus status, const char* action) {
  if (status == NATS_OK) return;
  throw std::runtime_error{std::string{"cannot "} + action + ": " + natsStatus_GetText(status)};
}

std::string subject_of(int zone) { return "town." + std::to_string(zone); }

std::int64_t number_in(natsMsg* message, const char* header) {
  const char* text = nullptr;
  check(natsMsgHeader_Get(message, header, &text), "read the header of a batch");
  return std::stoll(text);
}

}  // namespace

Broker::Broker(const std::string& url) {
  natsOptions* created = nullptr;
  check(natsOptions_Create(&created), "set up the client");
  const Handle<natsOptions> options{created, natsOptions_Destroy};
  check(natsOptions_SetURL(created, url.c_str()), "use the server's address");
  natsOptions_SetTimeout(created, timeout_milliseconds);
  natsOptions_SetSendAsap(created, true);
  natsOptions_SetAllowReconnect(created, false);  // A zone that has lost the server ends, and is started from its save.
  natsConnection* connection = nullptr;
  check(natsConnection_Connect(&connection, created), "reach the server");
  connection_.reset(connection);

  jsOptions jetstream_options;
  jsOptions_Init(&jetstream_options);
  jetstream_options.Wait = timeout_milliseconds;
  jsCtx* jetstream = nullptr;
  check(natsConnection_JetStream(&jetstream, connection, &jetstream_options), "use JetStream");
  jetstream_.reset(jetstream);
}

void Broker::create_stream() {
  const char* subjects = "town.*";
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = stream;
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.Storage = js_FileStorage;
  check(js_AddStream(nullptr, jetstream_.get(), &config, nullptr, nullptr), "create the stream");
}

void Broker::subscribe(int zone, int zones) {
  zone_ = zone;
  zones_ = static_cast<std::size_t>(zones);
  jsSubOptions options;
  jsSubOptions_Init(&options);
  options.Stream = stream;
  options.Ordered = true;
  natsSubscription* subscription = nullptr;
  check(js_SubscribeSync(&subscription, jetstream_.get(), subject_of(zone).c_str(), nullptr, &options, nullptr),
        "read the stream");
  subscription_.reset(subscription);
}

void Broker::send(std::int64_t tick, const std::vector<Batch>& batches) {
  int recipient = 0;
  for (const Batch& batch : batches) {
    natsMsg* created = nullptr;
    check(natsMsg_Create(&created, subject_of(recipient++).c_str(), nullptr, batch.data(),
                         static_cast<int>(batch.size())),
          "make a message");
    const Handle<natsMsg> message{created, natsMsg_Destroy};
    check(natsMsgHeader_Set(created, "Tick", std::to_string(tick).c_str()), "make a message");
    check(natsMsgHeader_Set(created, "Sender", std::to_string(zone_).c_str()), "make a message");
    check(js_PublishMsg(nullptr, jetstream_.get(), created, nullptr, nullptr), "send a batch");
  }
}

void Broker::read_batch(std::int64_t first_tick) {
  natsMsg* next = nullptr;
  check(natsSubscription_NextMsg(&next, subscription_.get(), timeout_milliseconds), "get a batch from each zone");
  const Handle<natsMsg> message{next, natsMsg_Destroy};
  const std::int64_t number = number_in(next, "Tick");
  if (number < first_tick) return;
  const auto sender = static_cast<int>(number_in(next, "Sender"));
  if (number > first_tick && !waiting_[number - 1].batches.contains(sender))
    throw std::runtime_error{"the server has deleted batches that this zone needs; start it from its latest save"};
  Tick& tick = waiting_[number];
  if (tick.batches.empty()) {
    jsMsgMetaData* data = nullptr;
    check(natsMsg_GetMetaData(&data, next), "read the number of a batch");
    tick.first_sequence = Handle<jsMsgMetaData> { data, jsMsgMetaData_Destroy } -> Sequence.Stream;
  }
  tick.batches.try_emplace(sender, natsMsg_GetData(next), static_cast<std::size_t>(natsMsg_GetDataLength(next)));
}

std::vector<Batch> Broker::receive(std::int64_t tick) {
  Tick& complete = waiting_[tick];
  while (complete.batches.size() < zones_) read_batch(tick);
  needed_sequence_ = complete.first_sequence;
  std::vector<Batch> batches;
  batches.reserve(zones_);
  for (auto& [sender, batch] : complete.batches) batches.push_back(std::move(batch));
  waiting_.erase(tick);
  return batches;
}

void Broker::forget_earlier_batches() {
  const std::string subject = subject_of(zone_);
  jsOptions options;
  jsOptions_Init(&options);
  options.Stream.Purge.Subject = subject.c_str();
  options.Stream.Purge.Sequence = needed_sequence_;
  check(js_PurgeStream(jetstream_.get(), stream, &options, nullptr), "delete old batches");
}

}  // namespace zones
