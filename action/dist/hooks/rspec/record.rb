# frozen_string_literal: true

module CiPlanner
  # Timecop can replace the method, so the original is kept.
  CLOCK = Process.method(:clock_gettime)

  def self.now
    CLOCK.call(Process::CLOCK_MONOTONIC)
  end

  # Listens to RSpec's reporter. An example's time runs from the end of the one before, so it holds the
  # `before(:context)` hooks, and it is written late enough to gain the `after(:context)` hooks.
  class Record
    NOTIFICATIONS = %i[
      example_group_started example_group_finished example_passed example_failed example_pending
    ].freeze

    # `names` has the unit and the id of each example that this start takes.
    def initialize(share, names)
      @share = share
      @names = names
      @depth = 0
    end

    def example_group_started(_notification)
      lap if @depth.zero?
      @depth += 1
    end

    def example_group_finished(_notification)
      @depth -= 1
      @last[:seconds] += lap if @last
      flush if @depth.zero?
    end

    def example_passed(notification)
      ended(notification.example, "passed")
    end

    def example_failed(notification)
      ended(notification.example, "failed")
    end

    def example_pending(notification)
      ended(notification.example, "skipped")
    end

    # An error in an `after(:context)` hook fails no example.
    def failed_outside_examples
      @share.record([{ type: "done", unit: @last[:unit], failed: true }]) if @last
    end

    private

    def ended(example, outcome)
      unit, test = @names[example]
      return unless unit

      flush
      @last = { type: "test", unit: unit, test: test, outcome: outcome, seconds: lap }
    end

    def flush
      @share.record([@last]) if @last
      @last = nil
    end

    def lap
      before = @since
      @since = CiPlanner.now
      @since - (before || @since)
    end
  end
end
