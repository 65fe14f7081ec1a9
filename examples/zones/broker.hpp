// Carries batches between the zones' processes, through one stream of NATS JetStream.
//
// The stream keeps a batch until its recipient has saved a later tick. A zone that starts from a save therefore reads
// its batches again. It also sends its own again, with the same bytes, and their recipients skip those.
#pragma once

#include <nats/nats.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "zone.hpp"

namespace zones {

/// Every function throws if the server refuses, is gone, or gives no answer for two minutes.
class Broker {
 public:
  explicit Broker(const std::string& url);

  /// One process calls this before any zone starts.
  void create_stream();
  /// Starts to read the batches for this zone.
  void subscribe(int zone, int zones);

  /// Sends one batch to each zone, and returns when the server has stored them all.
  void send(std::int64_t tick, const std::vector<Batch>& batches);
  /// Waits for the batch of this tick from each zone. The ticks must rise from call to call.
  std::vector<Batch> receive(std::int64_t tick);
  /// Lets the server delete the batches that came before those of the last `receive`.
  void forget_earlier_batches();

 private:
  template <class T>
  using Handle = std::unique_ptr<T, void (*)(T*)>;

  struct Tick {
    std::map<int, Batch> batches;      // by sender
    std::uint64_t first_sequence = 0;  // in the stream
  };

  void read_batch(std::int64_t first_tick);

  Handle<natsConnection> connection_{nullptr, natsConnection_Destroy};
  Handle<jsCtx> jetstream_{nullptr, jsCtx_Destroy};
  Handle<natsSubscription> subscription_{nullptr, natsSubscription_Destroy};
  int zone_ = 0;
  std::size_t zones_ = 0;
  std::map<std::int64_t, Tick> waiting_;
  std::uint64_t needed_sequence_ = 0;
};

}  // namespace zones
