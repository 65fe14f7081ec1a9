// Taking a world's state out, and putting one in.
#include <unordered_map>
#include <utility>

#include "world/roles.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

void WorldRuntime::capture(WorldImage& image) const {
  require_idle();
  image.clock = clock();
  image.seed = options_.seed;
  image.tally = tally_;
  image.roster = roster_;
  image.owned = owned_;
  while (image.crowds.size() > crowds_.size()) image.crowds.pop_back();
  for (std::size_t number = 0; number < crowds_.size(); ++number) {
    if (number < image.crowds.size()) {
      image.crowds[number] = *crowds_[number];
    } else {
      image.crowds.push_back(*crowds_[number]);
    }
  }
  image.crowd_numbers = crowd_numbers_;
  batcher_.capture(image.shelves);
  image.stagings = stagings_;
  post_.capture(image.post);
}

WorldImage WorldRuntime::blank_image() const {
  WorldImage image;
  image.clock = clock();
  image.crowd_numbers = crowd_numbers_;
  return image;
}

void WorldRuntime::restore(const WorldImage& image, const std::vector<Role>& roles) {
  const Running busy = occupy();
  for (std::size_t number = 0; number < crowds_.size(); ++number) {
    if (number < image.crowds.size() && &crowds_[number]->program() == &image.crowds[number].program()) continue;
    batcher_.forget();
    stepper_.evaluator().unbind();
  }
  stepper_.turn().clock = image.clock;
  options_.seed = image.seed;
  tally_ = image.tally;
  roster_ = image.roster;
  owned_ = image.owned;
  crowds_.resize(image.crowds.size());
  for (std::size_t number = 0; number < crowds_.size(); ++number) {
    if (crowds_[number] != nullptr) {
      *crowds_[number] = image.crowds[number];
    } else {
      crowds_[number] = std::make_unique<Crowd>(image.crowds[number]);
    }
  }
  restore_crowd_numbers(image.crowd_numbers);
  batcher_.restore(image.shelves);
  stagings_ = image.stagings;
  post_.restore(image.post);

  if (roles.empty()) return;
  owned_.for_each([&](AgentId id) {
    const Address address = *roster_.address(id);
    Crowd& crowd = *crowds_[address.crowd];
    if (const OwnerFor* owner_for = find_owner_for(roles, crowd.program()))
      crowd.set_owner(address.row, (*owner_for)(id));
    return true;
  });
  finish();
}

// The game may hold a chart that is newer than the image. Its agents still belong with the others of that name.
void WorldRuntime::restore_crowd_numbers(const Shared<CrowdNumbers>& numbers) {
  const Shared<CrowdNumbers> newer = std::exchange(crowd_numbers_, numbers);
  if (&*newer == &*numbers) return;
  for (const auto& [address, entry] : *newer) {
    const std::shared_ptr<const Program> program = entry.program.lock();
    const Crowd* older = crowd(entry.number);
    if (program == nullptr || older == nullptr || crowd_of(*program) != missing) continue;
    if (same_name(older->program().name, program->name) && have_same_owner(older->program(), *program))
      crowd_numbers_.edit()[address] = entry;
  }
}

void WorldRuntime::mend(std::span<const Patient> patients, const std::vector<Slot>& fresh) {
  const Running busy = occupy();
  // The agents table may give a new variable its start.
  std::unordered_map<std::uint64_t, std::pair<const CastRow*, const WorldProgram::Chart*>> cast;
  for (const std::shared_ptr<const Staging>& staging : stagings_) {
    for (const CastRow& row : staging->scenario.cast)
      cast[hash_name(row.name)] = {&row, &staging->scenario.charts[row.chart]};
  }
  for (const Patient& patient : patients) {
    const Agent view = agent(patient.id);
    const auto* naming = patient.fresh.empty() ? nullptr : roster_.naming_of(patient.id);
    const auto found = naming == nullptr ? cast.end() : cast.find(hash_name(naming->second.name));
    const bool is_cast = found != cast.end() && found->second.second->program.get() == view.program;
    const auto index = static_cast<std::int32_t>(naming == nullptr ? 1 : patient.id.number - naming->first + 1);
    stepper_.select(view);
    stepper_.mend(patient.fresh.of(fresh), index,
                  is_cast ? found->second.first->starts : std::span<const StartOverride>{},
                  is_cast ? found->second.second->code : view.program->code);
  }
  finish();
}

}  // namespace stance::detail
