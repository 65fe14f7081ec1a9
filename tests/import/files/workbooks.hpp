// Assembles workbooks, for the tests and the fuzzer.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace stance::reading {

using Parts = std::map<std::string, std::string>;  // by name

inline std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, number >>= 8U) text += static_cast<char>(number & 0xFFU);
  return text;
}

inline std::uint32_t zip_checksum(std::string_view bytes) {
  std::uint32_t sum = ~0U;
  for (const char byte : bytes) {
    sum ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ (0xEDB88320U * (sum & 1U));
  }
  return ~sum;
}

/// With no compression.
inline std::string zipped(const Parts& parts) {
  std::string body;
  std::string directory;
  for (const auto& [name, text] : parts) {
    const std::string size = little_endian(text.size(), 4);
    std::string facts = little_endian(20, 10) + little_endian(zip_checksum(text), 4);
    facts.append(size).append(size).append(little_endian(name.size(), 4));
    directory.append("PK\1\2").append(little_endian(20, 2)).append(facts).append(10, '\0');
    directory.append(little_endian(body.size(), 4)).append(name);
    body.append("PK\3\4").append(facts).append(name).append(text);
  }
  const std::string count = little_endian(parts.size(), 2);
  return body + directory + "PK\5\6" + little_endian(0, 4) + count + count + little_endian(directory.size(), 4) +
         little_endian(body.size(), 6);
}

inline std::string relationship(const std::string& id, const std::string& kind, const std::string& target) {
  return "<Relationship Id='" + id + "' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" +
         kind + "' Target='" + target + "'/>";
}

/// `sheets` has what stands inside each `worksheet` element, by the sheet's name. They are listed in reverse.
inline Parts workbook_of(const Parts& sheets) {
  Parts parts{{"xl/sharedStrings.xml", "<sst/>"}, {"xl/styles.xml", "<styleSheet/>"}};
  std::string links =
      relationship("a", "sharedStrings", "sharedStrings.xml") + relationship("b", "styles", "styles.xml");
  std::string list;
  int count = 0;
  for (const auto& [name, inside] : sheets) {
    const std::string id = "sheet" + std::to_string(++count);
    parts["xl/worksheets/" + id + ".xml"] = "<worksheet>" + inside + "</worksheet>";
    links += relationship(id, "worksheet", "worksheets/" + id + ".xml");
    list.insert(0, std::string{"<sheet name='"}.append(name).append("' r:id='").append(id).append("'/>"));
  }
  parts["_rels/.rels"] =
      "<Relationships>" + relationship("a", "officeDocument", "xl/workbook.xml") + "</Relationships>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  parts["xl/workbook.xml"] = "<workbook><sheets>" + list + "</sheets></workbook>";
  return parts;
}

}  // namespace stance::reading
