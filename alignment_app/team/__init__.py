"""What a team needs: activity, agreement and practice."""
