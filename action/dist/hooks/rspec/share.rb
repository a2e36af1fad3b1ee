# frozen_string_literal: true

require_relative "json"

module CiPlanner
  # A hook's side of docs/design/hooks.md: what to take, and the record of what happened.
  class Share
    def initialize(folder)
      share = Json.parse(File.binread(File.join(folder, "share.json")).force_encoding("UTF-8"))
      @units, @tests, @rest, @waives = share.values_at("units", "tests", "rest", "waives")
      @roots = [File.realpath(share["root"]), File.expand_path(share["root"])].map { |root| parts(root) }
      # The file stays open, since specs may replace `File` or the whole file system.
      @events = File.open(File.join(folder, "events", "#{Random.new_seed}.jsonl"), "ab")
      @events.sync = true
      @at = (Process.clock_gettime(Process::CLOCK_REALTIME) * 1000).to_i
    end

    def takes_rest?
      @rest
    end

    # A person asked for some tests, which no threshold is to judge.
    def waives?
      @waives
    end

    # Only the first call counts, since `start` is the first line.
    def start(workers:, whole:)
      return if @is_started

      @is_started = true
      record([{ type: "start", at: @at, workers: workers, whole: whole }])
    end

    def run_whole
      @units = {}
      @tests = {}
    end

    # The name of the unit at this path. A file that is a link keeps its own name.
    def unit_at(path)
      names = @roots.map { |root| relative(parts(File.expand_path(path)), root) }
      names.find { |name| !name.start_with?("../") } || names.first
    end

    def takes?(unit, test)
      @tests.fetch(unit, {}).fetch(test) { @units.fetch(unit, @rest) }
    end

    def loads?(unit)
      @units.fetch(unit, @rest) || @tests.key?(unit)
    end

    def record(events)
      @events.write(events.map { |event| "#{Json.generate(event)}\n" }.join)
    end

    private

    # Without a locale, Ruby takes the bytes of a path for ASCII.
    def parts(path)
      text = File::ALT_SEPARATOR ? path.encode("UTF-8") : path.dup.force_encoding("UTF-8")
      text.scrub.split("/")
    end

    def relative(path, root)
      shared = root.zip(path).take_while { |one, other| File::ALT_SEPARATOR ? one.casecmp?(other.to_s) : one == other }
      ([".."] * (root.size - shared.size) + path.drop(shared.size)).join("/")
    end
  end
end
