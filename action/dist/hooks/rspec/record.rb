# frozen_string_literal: true

module CiPlanner
  # Timecop can replace the method, so the original is kept.
  CLOCK = Process.method(:clock_gettime)

  def self.now
    CLOCK.call(Process::CLOCK_MONOTONIC)
  end

  # A message may hold a whole file, in any encoding.
  def self.failure(exception, *places)
    trace = (exception&.backtrace || []).first(100) + places
    texts = { message: exception && "#{exception.class}: #{exception.message.to_s.strip}", trace: trace.join("\n") }
    texts.transform_values { |text| text.to_s[0, 10_000].dup.force_encoding("UTF-8").scrub }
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
    def failed_outside_examples(exception)
      failure = CiPlanner.failure(exception)
      event = @last ? { type: "done", unit: @last[:unit], failed: true } : { type: "error" }
      @share.record([event.merge(failure: failure)])
    end

    private

    def ended(example, outcome)
      unit, test = @names[example]
      return unless unit

      flush
      @last = { type: "test", unit: unit, test: test, outcome: outcome, seconds: lap }
      @last[:title] = example.full_description.dup.force_encoding("UTF-8").scrub
      # The gem rspec-retry counts an example's tries there.
      return unless outcome == "failed" || example.metadata[:retry_attempts].to_i.positive?

      @last[:failure] = CiPlanner.failure(example.exception, example.location)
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
