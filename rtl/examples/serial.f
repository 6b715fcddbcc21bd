serial_coverage.sv
serial_wrapper.sv
