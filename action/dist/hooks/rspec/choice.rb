# frozen_string_literal: true

require_relative "coverage"
require_relative "record"

module CiPlanner
  # Leaves out other jobs' examples. Every job loads every file, as the plain command does, since what one file defines
  # can break or mend another's examples.
  class Choice
    Loaded = Struct.new(:groups, :seconds, :error)

    def initialize(share, configuration, world)
      @share = share
      @configuration = configuration
      @world = world
      @files = {}
    end

    # The block loads the file.
    def read(path)
      file = @files[@share.unit_at(path)] = Loaded.new([], 0, nil)
      known = @world.example_groups.size
      @began = CiPlanner.now
      yield
    rescue Exception => e
      file.error = e
      raise
    ensure
      file.groups = @world.example_groups.drop(known)
      file.seconds = CiPlanner.now - @began
    end

    # Until a helper such as rails_helper.rb configures RSpec, it boots the application. That is no file's own time.
    def configured(block)
      @began = CiPlanner.now if block&.source_location&.first&.end_with?("helper.rb")
    end

    # Call it after RSpec's own filters.
    def divide
      # Settings may come from a helper that only the spec files require, so they are known no sooner than this.
      setting = CoverageLimits.setting
      @whole = setting unless @share.waives?
      @share.run_whole if @whole
      @share.start(workers: ENV.fetch("PARALLEL_TEST_GROUPS", "1").to_i, whole: @whole)
      CoverageLimits.turn_off if setting && !@share.takes_rest?
      examples = groups_by_unit.map { |unit, groups| [unit, examples_by_id(unit, groups)] }.to_h
      @share.record(examples.flat_map { |unit, by_id| found(unit, by_id.keys) })
      names = {}.compare_by_identity
      examples.each do |unit, by_id|
        by_id.each { |id, example| names[example] = [unit, id] if @share.takes?(unit, id) }
      end
      has_left_some = names.size < @world.example_count
      @world.example_groups.flat_map(&:descendants).each do |group|
        group.filtered_examples.select! { |example| names.key?(example) }
      end
      excuse if names.empty? && has_left_some
      listen(Record.new(@share, names))
      @files = {}
    end

    private

    # A group belongs to the file whose loading defined it. One from `--require` belongs to its own file.
    def groups_by_unit
      groups = @files.transform_values(&:groups)
      (@world.example_groups - groups.values.flatten(1)).each do |group|
        (groups[@share.unit_at(group.metadata[:absolute_file_path])] ||= []) << group
      end
      groups
    end

    # An id is RSpec's own, such as 1:2:1, with the file that declares its group if that is a helper.
    def examples_by_id(unit, groups)
      groups.flat_map do |group|
        source = @share.unit_at(group.metadata[:absolute_file_path])
        group.descendants.flat_map(&:filtered_examples).map do |example|
          id = example.metadata[:scoped_id]
          [source == unit ? id : "#{source}[#{id}]", example]
        end
      end.to_h
    end

    def found(unit, ids)
      return [{ type: "found", unit: unit }] unless @share.loads?(unit)

      file = @files[unit]
      events = [{ type: "found", unit: unit, tests: ids, seconds: file&.seconds }]
      return events unless file&.error

      events << { type: "done", unit: unit, failed: true, failure: CiPlanner.failure(file.error) }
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
          record.failed_outside_examples(arguments.first)
          super(*arguments)
        end
      end)
    end
  end
end
