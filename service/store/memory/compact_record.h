#pragma once

#include <map>
#include <memory>
#include <string>

#include "service/store/stored_game.h"

namespace tictactoe::service {

// A GameRecord in fewer bytes. Games with equal rules share one copy of them, and a game with no
// labels or seats has no room for any. Not thread-safe, even between two records.
class CompactRecord {
 public:
  // Each set of rules that is in use, with the number of its games.
  using SharedRules = std::map<Rules, size_t>;

  CompactRecord(const GameRecord& record, SharedRules& shared)
      : id_(record.id),
        rules_(shared.try_emplace(record.rules).first),
        create_time_(record.create_time),
        outages_before_(record.outages_before) {
    ++rules_->second;
    // This stops compiling if GameRecord gains a field, which must be kept here too.
    const auto& [id, rules, labels, seats, create_time, outages_before] = record;
    if (!labels.empty() || seats != Seats())
      details_ = std::make_unique<Details>(Details{labels, seats});
  }

  // Must come before the record goes, unless `shared` goes too.
  void ReleaseRules(SharedRules& shared) {
    if (--rules_->second == 0) shared.erase(rules_);
  }

  const std::string& id() const { return id_; }
  const Labels& labels() const { return details().labels; }
  const Seats& seats() const { return details().seats; }

  std::shared_ptr<const GameRecord> Expand() const {
    return std::make_shared<GameRecord>(
        GameRecord{id_, rules_->first, labels(), seats(), create_time_, outages_before_});
  }

 private:
  struct Details {
    Labels labels;
    Seats seats;
  };

  const Details& details() const {
    static const Details kNone;
    return details_ ? *details_ : kNone;
  }

  std::string id_;
  SharedRules::iterator rules_;
  std::unique_ptr<const Details> details_;
  Time create_time_;
  int outages_before_;
};

}  // namespace tictactoe::service
