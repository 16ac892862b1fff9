"""What a viewer is shown: tracks, values and the chart."""
