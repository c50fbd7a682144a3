"""What one figure stands for: ten men, fighting by D&D's d20 combat."""
