#include "backends/cpp/generator.hpp"

#include <array>
#include <charconv>
#include <map>

#include "backends/cpp/comments.hpp"
#include "backends/cpp/kernel_writer.hpp"
#include "ir/crowd_routines.hpp"
#include "ir/dispatch_table.hpp"

namespace stance::detail {
namespace {

constexpr std::string_view file_start =
    R"(// Written by `stance compile`. Do not edit it; edit the sheets, and compile them again.
//
// Add this file to a program that links Stance. Each chart finds its functions by their fingerprint when it is built or
// loaded. If its rows have changed since, it finds none, and is interpreted with the same results.

// Floats must be computed as the engine computes them, whatever the flags of the game are.
#if defined(__clang__)
#pragma float_control(precise, on)
#pragma clang fp contract(off)
#pragma clang diagnostic ignored "-Wpass-failed"
#if defined(__FAST_MATH__)
#error "compile this file without -ffast-math"
#endif
#elif defined(__GNUC__)
#pragma GCC optimize("no-fast-math", "fp-contract=off", "no-math-errno", "no-trapping-math")
#pragma GCC optimize("tree-vectorize", "vect-cost-model=dynamic")
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#include <stance/detail/compiled.hpp>

namespace stance::detail {
namespace {
)";

constexpr std::string_view file_end = R"(
#if !defined(STANCE_COMPILED_MODULE)
[[maybe_unused]] const bool is_added = add_compiled_world(world);
#endif

}  // namespace
}  // namespace stance::detail

// `stance run --native` loads this file as a shared library.
#if defined(STANCE_COMPILED_MODULE)
extern "C" void* stance_compiled_world() { return &stance::detail::world; }
#endif
)";

std::string hexadecimal(std::uint64_t number) {
  std::array<char, 16> digits{};
  return "0x" +
         std::string{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr} + "U";
}

class Generator {
 public:
  void add_chart(const Program& program) {
    program_ = &program;
    prefix_ = "chart" + std::to_string(++charts_);
    text_ += "\n" + cpp_comment("======== The chart '" + program.name +
                                (program.has_owner ? "', for agents that have an owner" : "', for crowds"));
    list_interpreted_rows();
    program.has_owner ? add_machine_kernels() : add_crowd_kernels();
  }

  std::string finish() {
    const std::string crowds = add_array("CompiledCrowd", "crowds", crowds_);
    const std::string routines = add_array("CompiledRoutine", "routines", routines_);
    return text_ + "\nCompiledWorld world{" + crowds + ", " + std::to_string(crowds_.size()) + ", " + routines + ", " +
           std::to_string(routines_.size()) + ", nullptr};\n" + std::string{file_end};
  }

 private:
  using Write = std::string (*)(const Program&, const Routine&, const std::string&);

  void list_interpreted_rows() {
    bool is_first = true;
    for (const Rule& rule : program_->rules) {
      if (rule.phase != Phase::event || program_->has_owner) continue;
      if (std::exchange(is_first, false)) text_ += "// The interpreter delivers messages, to these rows:\n";
      text_ += cpp_comment("  " + describe_row(*program_, rule));
    }
  }

  // Returns the function's name. Equal routines share one function.
  std::string add_function(const Routine& routine, Write write, const std::string& name, const std::string& purpose) {
    const auto [entry, is_new] = functions_[write == write_block_kernel ? 1 : 0].try_emplace(
        routine.fingerprint(program_->has_owner), prefix_ + "_" + name);
    if (is_new) text_ += "\n" + cpp_comment(purpose) + write(*program_, routine, entry->second);
    return entry->second;
  }

  std::string add_function(const std::optional<Routine>& routine, Write write, const std::string& name,
                           const std::string& purpose) {
    return routine ? add_function(*routine, write, name, purpose) : "nullptr";
  }

  std::string add_array(const std::string& type, const std::string& name, const std::vector<std::string>& items) {
    if (items.empty()) return "nullptr";
    text_ += "\nconst " + type + " " + name + "[] = {\n";
    for (const std::string& item : items) text_ += "    {" + item + "},\n";
    text_ += "};\n";
    return name;
  }

  void add_crowd_kernels() {
    const CrowdRoutines routines{*program_};
    if (!routines.is_complete)
      text_ += "// The chart is too large to be compiled whole, so its later states are interpreted.\n";
    const std::string any_state =
        add_function(routines.any_state, write_block_kernel, "block", "Ticks a block of agents in any states.");
    std::vector<std::string> leaves;
    for (StateIndex state = 0; state < routines.leaves.size(); ++state) {
      const std::string name = "state" + std::to_string(state);
      const std::string path = "'" + program_->tree[state].path + "'";
      const std::string block =
          add_function(routines.leaves[state].without_moves, write_block_kernel, name + "_block",
                       "Ticks a block of agents in " + path + ", except those that change state.");
      leaves.push_back(block + ", " +
                       add_function(routines.leaves[state].row, write_row_kernel, name + "_row",
                                    "Ticks one agent in " + path + "."));
    }
    crowds_.push_back(hexadecimal(routines.fingerprint()) + ", " + any_state + ", " +
                      add_array("LeafKernels", prefix_ + "_states", leaves) + ", STANCE_KERNELS_NEED_AVX2");
  }

  void add_machine_kernels() {
    for (StateIndex state = 0; state < program_->tree.size(); ++state) {
      const Routine* routine = program_->dispatch->ticks()[state].routine;
      if (routine == nullptr) continue;
      const std::string name = add_function(*routine, write_machine_kernel, "state" + std::to_string(state),
                                            "Ticks an agent in '" + program_->tree[state].path + "'.");
      routines_.push_back(hexadecimal(routine->fingerprint(true)) + ", " + name);
    }
  }

  const Program* program_ = nullptr;
  int charts_ = 0;
  std::string prefix_;
  std::string text_{file_start};
  std::array<std::map<std::uint64_t, std::string>, 2> functions_;  // by fingerprint: for one agent, and for blocks
  std::vector<std::string> crowds_;
  std::vector<std::string> routines_;
};

}  // namespace

std::string generate_cpp(std::span<const Program* const> charts) {
  Generator generator;
  for (const Program* chart : charts) generator.add_chart(*chart);
  return generator.finish();
}

}  // namespace stance::detail
