# frozen_string_literal: true

require_relative "coverage"
require_relative "record"

module CiPlanner
  # Loads the spec files that this start needs, and leaves out other jobs' examples.
  class Choice
    # Another job's file is loaded too if it may hold shared examples for other files, or a focus that filters them.
    SHARED = /^(?:\s*(?:::)?RSpec\.|)shared_(?:examples|context)/.freeze
    SHARED_IN_MODULE = /^\s*module\s.*^\s*shared_(?:examples|context)/m.freeze
    FOCUS = /^\s*(?:RSpec\.)?(?:f(?:it|describe|context|example|specify|feature|scenario)|focus)\b|:focus\b|\bfocus:/.freeze
    REQUIRE = /\Arequire(_relative)?[ (]*["']([^"'#]+)["']\)?\s*(?:#.*)?$/.freeze

    Unread = Struct.new(:loader, :groups)
    Loaded = Struct.new(:groups, :seconds, :failed)

    def initialize(share, configuration, world)
      @share = share
      @configuration = configuration
      @world = world
      @files = {}
    end

    # The block loads the file.
    def offer(path, &loader)
      unit = @share.unit_at(path)
      @files[unit] = Unread.new(loader, [])
      text = @share.loads?(unit) || !File.readable?(path) ? nil : File.binread(path)
      return read(unit) if text.nil? || [SHARED, SHARED_IN_MODULE, FOCUS].any? { |pattern| pattern.match?(text) }

      known = @world.example_groups.size
      repeat_requires(path, text)
      @files[unit].groups = @world.example_groups.slice!(known..-1)
    end

    # Settings may come from a helper that only the spec files require, so they are known no sooner than this.
    def load_what_settings_need
      read(@files.keys.first) if @share.takes_rest? && !@files.empty? && loaded.empty?
      @whole = CoverageLimits.setting
      @share.run_whole if @whole
      return unless @whole ? @share.takes_rest? : falls_back_to_all?

      (@files.keys - loaded.keys).each { |unit| read(unit) }
      in_order = loaded.values.flat_map(&:groups)
      @world.example_groups.replace((@world.example_groups - in_order) + in_order)
    end

    # Until a helper such as rails_helper.rb configures RSpec, it boots the application. That is no file's own time.
    def configured(block)
      @began = CiPlanner.now if block&.source_location&.first&.end_with?("helper.rb")
    end

    # Call it after RSpec's own filters.
    def divide
      @share.start(workers: ENV.fetch("PARALLEL_TEST_GROUPS", "1").to_i, whole: @whole)
      CoverageLimits.turn_off if @whole && !@share.takes_rest?
      examples = groups_by_unit.map { |unit, groups| [unit, examples_by_id(unit, groups)] }.to_h
      @share.record(examples.flat_map { |unit, by_id| found(unit, by_id.keys) })
      names = {}.compare_by_identity
      examples.each do |unit, by_id|
        by_id.each { |id, example| names[example] = [unit, id] if @share.takes?(unit, id) }
      end
      has_left_some = names.size < @world.example_count || loaded.size < @files.size
      @world.example_groups.flat_map(&:descendants).each do |group|
        group.filtered_examples.select! { |example| names.key?(example) }
      end
      excuse if names.empty? && has_left_some
      listen(Record.new(@share, names))
      @files = {}
    end

    private

    def loaded
      @files.select { |_, file| file.is_a?(Loaded) }
    end

    def read(unit)
      unread = @files[unit]
      file = @files[unit] = Loaded.new([], 0, true)
      known = @world.example_groups.size
      @world.example_groups.concat(unread.groups)
      @began = CiPlanner.now
      unread.loader.call
      file.failed = false
    ensure
      file.groups = @world.example_groups.drop(known)
      file.seconds = CiPlanner.now - @began
    end

    # An example can come to rely on what another file requires, since the plain command loads them all first.
    def repeat_requires(path, text)
      text.each_line do |line|
        next if line.match?(/\A\s*(?:#|$)/)
        break unless (found = REQUIRE.match(line))

        name = found[2].force_encoding(path.encoding)
        require(found[1] ? File.expand_path(name, File.dirname(File.realpath(path))) : name)
      end
    rescue ScriptError, StandardError
      # The job that takes the file reports its errors.
    end

    # With this setting, a share in which no example has the tag would run all its examples.
    def falls_back_to_all?
      return false unless @configuration.respond_to?(:run_all_when_everything_filtered?)

      @configuration.run_all_when_everything_filtered? && !(@world.inclusion_filter.rules.keys - [:focus]).empty?
    end

    # A group belongs to the file whose loading defined it. One from `--require` belongs to its own file.
    def groups_by_unit
      groups = @files.map { |unit, file| [unit, file.is_a?(Loaded) ? file.groups : []] }.to_h
      (@world.example_groups - groups.values.flatten(1)).each do |group|
        (groups[@share.unit_at(group.metadata[:absolute_file_path])] ||= []) << group
      end
      groups
    end

    # An id is RSpec's own, such as 1:2:1. RSpec numbers the groups of a helper across all the files that use it,
    # which would differ from job to job, so they are numbered within the unit.
    def examples_by_id(unit, groups)
      groups.group_by { |group| group.metadata[:absolute_file_path] }.flat_map do |path, siblings|
        source = @share.unit_at(path)
        siblings.each_with_index.flat_map do |group, index|
          group.descendants.flat_map(&:filtered_examples).map do |example|
            id = example.metadata[:scoped_id].sub(/\A\d+/, (index + 1).to_s)
            [source == unit ? id : "#{source}[#{id}]", example]
          end
        end
      end.to_h
    end

    def found(unit, ids)
      return [{ type: "found", unit: unit }] unless @share.loads?(unit)

      file = @files[unit]
      events = [{ type: "found", unit: unit, tests: ids, seconds: file&.seconds }]
      file&.failed ? events << { type: "done", unit: unit, failed: true } : events
    end

    def excuse
      return unless @configuration.respond_to?(:fail_if_no_examples) && @configuration.fail_if_no_examples

      @configuration.fail_if_no_examples = false
      @share.record([{ type: "empty" }])
    end

    def listen(record)
      reporter = @configuration.reporter
      reporter.register_listener(record, *Record::NOTIFICATIONS)
      reporter.singleton_class.prepend(Module.new do
        define_method(:notify_non_example_exception) do |*arguments|
          record.failed_outside_examples
          super(*arguments)
        end
      end)
    end
  end
end
