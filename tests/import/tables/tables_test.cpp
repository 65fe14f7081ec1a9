#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/csv.hpp"
#include "reading.hpp"

namespace stance::reading {
namespace {

using testing::HasSubstr;
namespace limits = detail::limits;

TEST(Csv, every_line_end_and_a_byte_order_mark_read_alike) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const auto result = read("\xEF\xBB\xBFstate,do" + end + "A,\"x" + end + "y\"" + end + end + "B");
    ASSERT_EQ(rules(result), (Lines{"A;;;x\ny;", "B;;;;"}));
    EXPECT_EQ(detail::tables_of(result.value()).charts[0].rules[1].state.place.row, 4U);
  }
}

TEST(Csv, quotes_are_special_only_at_the_start_of_a_cell) {
  EXPECT_EQ(rules(read("state,do\nA,say \"Hi\"\nB, \"f(1, 2)\" ")), (Lines{"A;;;say \"Hi\";", "B;;;f(1, 2);"}));
}

TEST(Csv, all_faults_are_reported_by_cell) {
  using namespace std::string_view_literals;
  EXPECT_EQ(blamed(read("state,do\nA,\"x\"y\n\xFF,x\nB,a\0b\nC,\"open\nD,x\n"sv)),
            (Lines{"error B2", "error A3", "error B4", "error B5"}));
  EXPECT_THAT(blamed(read("\xFF\xFEs")), testing::Contains("error A1"));
}

TEST(Csv, written_cells_read_back) {
  const std::array<std::string_view, 9> pieces{"a", ",", "\t", "\"", "\n", " ", "é", "状", "\\"};
  const std::array<std::string_view, 3> ends{"\n", "\r\n", "\r"};
  std::mt19937 random{7};
  for (int round = 0; round < 500; ++round) {
    const bool tabs = random() % 2 == 0;
    const std::string_view end = ends[random() % ends.size()];
    std::string text;
    Lines written;
    for (int row = 1; row <= 5; ++row) {
      for (std::size_t column = 1, width = random() % 5; column <= width; ++column) {
        std::string cell;
        for (auto length = random() % 6; length > 0; --length) cell += pieces[random() % pieces.size()];
        const std::string quote = cell.find_first_of(",\t\"\n") != std::string::npos || random() % 2 == 0 ? "\"" : "";
        text += (column == 1 ? "" : tabs ? "\t" : ",") + quote;
        for (const char letter : cell)
          text += letter == '\n' ? std::string{end} : std::string(letter == '"' ? 2 : 1, letter);
        text += quote;
        cell = std::string{detail::trim(cell)};
        if (!cell.empty()) written.push_back(std::to_string(row) + ':' + std::to_string(column) + ':' + cell);
      }
      text += end;
    }
    detail::ImportContext context;
    detail::Grid grid{nullptr, context};
    (tabs ? detail::read_tsv : detail::read_csv)(text, grid);
    Lines found;
    for (const detail::GridRow& row : grid.rows()) {
      for (const detail::GridCell& cell : row.cells) {
        found.push_back(std::to_string(row.number) + ':' + std::to_string(cell.column) + ':' + cell.text);
      }
    }
    ASSERT_FALSE(context.diagnostics.failed()) << text;
    ASSERT_EQ(found, written) << text;
  }
}

TEST(Tables, every_table_reaches_its_draft) {
  const auto result = read_sheets(
      {{"town/Miner.TSV", "start\tvariable\n3\tgold\nTO\tKind\tState\tcondition\nBank\tinitial\tDig\trich\n"},
       {"world.csv",
        "constant,value\nN,2\nevent,type\nHit,float\ncondition,event1,event2,event3\nrich,0,,-1\n"
        "agent,chart,count,mount,state,kind\nbob,miner,2,,5,\nat,agent,event,value,do\n1s,bob,Hit,2,x = 1\n"}});
  ASSERT_EQ(messages(result), "");
  const detail::WorldDraft& world = detail::tables_of(result.value());
  const detail::ChartDraft& miner = world.charts.at(0);
  EXPECT_EQ(miner.name.text, "Miner");
  EXPECT_EQ(miner.declarations.variables.at(0).start.text, "3");
  EXPECT_EQ(rules(result), Lines{"Dig;;;;Bank"});
  EXPECT_EQ(miner.rules[0].kind.text + miner.rules[0].condition.text, "initialrich");
  EXPECT_EQ(world.shared.constants.at(0).value.text, "2");
  EXPECT_EQ(world.events.at(0).type.text, "float");
  EXPECT_EQ(world.conditions.at(0).slots.at(1).text, "-1");
  EXPECT_EQ(world.agents.at(0).count.text, "2");
  ASSERT_EQ(world.agents[0].starts.size(), 1U);
  EXPECT_EQ(world.agents[0].starts[0].variable->text, "state");
  const detail::InputDraft& input = world.inputs.at(0);
  EXPECT_EQ(input.at.text + input.agent.text + input.event.text + input.value.text + input.action.text,
            "1sbobHit2x = 1");
  EXPECT_TRUE(world.has_events_table && world.has_inputs_table);
}

TEST(Tables, blank_cells_and_missing_columns_have_places) {
  const auto result = read("state,to\nA\n");
  const detail::RuleDraft& rule = detail::tables_of(result.value()).charts.at(0).rules.at(0);
  EXPECT_EQ(rule.target.place.column, 2U);
  EXPECT_EQ(rule.guard.place.column, 0U);
  EXPECT_EQ(rule.guard.place.row, 2U);
  EXPECT_EQ(*rule.guard.place.file, "a.csv");
}

TEST(Tables, comments_and_notes_are_skipped) {
  const auto result = read("# top\nstate,note,to,note\n# state,on\n,why\nA,#1,B,x\n");
  EXPECT_EQ(rules(result), Lines{"A;;;;B"});
  EXPECT_EQ(messages(result), "");
}

TEST(Tables, sheets_are_read_in_folded_name_order) {
  EXPECT_EQ(rules(read_sheets({{"B.csv", "state,to\n3"}, {"a-b.csv", "state,to\n2"}, {"a.csv", "state,to\n1"}})),
            (Lines{"1;;;;", "2;;;;", "3;;;;"}));
}

TEST(Tables, duplicates_are_errors) {
  EXPECT_EQ(blamed(read("state,to,TO\n\nagent,chart,hp,HP\n")), (Lines{"error C1", "error D3"}));
  EXPECT_THAT(messages(read_sheets({{"a.csv", "state,to"}, {"A.tsv", "state\tto"}})), HasSubstr("already a chart"));
}

TEST(Tables, a_misspelt_header_is_never_read_as_data) {
  for (const auto& [header, meant] : {std::pair{"stat,on,to", "'state'"},
                                      {"state,on,fi,to", "'if'"},
                                      {"state,too", "'to'"},
                                      {"varaibles,typ", "'variable'"},
                                      {"variable,type,strat", "'start'"},
                                      {"constant,vaule", "'value'"},
                                      {"agents,chart,hp,mp", "'agent'"},
                                      {"condition,evnt1,evnt2", "'event'"},
                                      {"where,on,do,to", "needs a column 'state'"}}) {
    const auto result = read(std::string{"at,event,value,do\n1,Hit\n"} + header + "\n");
    EXPECT_FALSE(result) << header;
    EXPECT_THAT(messages(result), HasSubstr(meant)) << header;
  }
}

TEST(Tables, data_that_resembles_a_header_stays_data) {
  const auto result = read(
      "variable,type,start\nstate,\"on, off\",on\nvalue,int,0\n\n"
      "state,on,if,do,to\nStage,,,,Top\nStart,Hit,,,Type\nCondition,EventHit,hp < 1,,Stats\nOn,Toggle,,,Off\n");
  ASSERT_EQ(messages(result), "");
  EXPECT_EQ(detail::tables_of(result.value()).charts.at(0).declarations.variables.size(), 2U);
  EXPECT_EQ(rules(result).size(), 4U);
}

TEST(Tables, nothing_is_left_out_without_a_warning) {
  EXPECT_EQ(blamed(read("A,Hit,B\nstate,to,author,spare\nA,B,me,,x\nB,A,me,,y\n")),
            (Lines{"warning A1", "warning C2", "warning E3"}));
  EXPECT_EQ(blamed(read("state,on,to\nA\n\nvariable,value\n")), Lines{"warning A4"});
  EXPECT_EQ(blamed(read("state,on,to\nA\n\nevent\nHit\n")), Lines{"warning A4"});
  EXPECT_EQ(blamed(read("state,on,to\nCondition,EventHit,Idle\n")), Lines{"warning A2"});
}

TEST(Tables, a_script_replaces_the_inputs) {
  const Draft world = read("at,event\n1,Old\n").value();
  EXPECT_EQ(detail::tables_of(world.with_inputs(read("at,event\n2,New\n").value()).value()).inputs.at(0).event.text,
            "New");
  EXPECT_TRUE(detail::tables_of(world.with_inputs(read("at,event\n").value()).value()).inputs.empty());
  EXPECT_EQ(detail::tables_of(world).inputs.at(0).event.text, "Old");
  EXPECT_THAT(messages(world.with_inputs(read("state,to\n").value())), HasSubstr("a.csv: error: no inputs table"));
}

TEST(SheetLimits, cells_and_columns_are_refused_just_past_the_limit) {
  EXPECT_TRUE(read("state,to\nA," + std::string(limits::cell_bytes, 'x')));
  EXPECT_EQ(blamed(read("state,to\nA," + std::string(limits::cell_bytes + 1, 'x'))), Lines{"error B2"});
  EXPECT_TRUE(read(std::string(limits::columns - 1, ',') + "x"));
  EXPECT_EQ(blamed(read(std::string(limits::columns, ',') + "x,y")), Lines{"error XFE1"});
}

TEST(SheetLimits, rows_and_cells_count_across_a_world) {
  for (detail::ImportContext context :
       {detail::ImportContext{.rows = limits::rows - 1}, {.cells = limits::cells - 1}}) {
    detail::Grid grid{nullptr, context};
    detail::read_csv("a\n\nb\nc\n", grid);
    ASSERT_EQ(context.diagnostics.sorted().size(), 1U);
    EXPECT_EQ(context.diagnostics.sorted()[0].cell, "A3");
  }
}

TEST(SheetLimits, sheets_and_bytes_count_across_a_world) {
  EXPECT_TRUE(read_sheets(std::vector<Sheet>(limits::sheets, {"a.csv", ""})));
  EXPECT_THAT(messages(read_sheets(std::vector<Sheet>(limits::sheets + 1, {"a.csv", ""}))),
              HasSubstr("too many sheets"));
  detail::ImportContext context{.bytes = limits::world_bytes - 1};
  EXPECT_TRUE(context.count_sheet({}, 1));
  EXPECT_FALSE(context.count_sheet({}, 1));
}

}  // namespace
}  // namespace stance::reading
